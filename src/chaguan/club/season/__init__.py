"""What a room's matches add up to: standings, debts, ratings and each member's figures."""
