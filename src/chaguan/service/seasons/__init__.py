"""A room's results as its pages and files get them: standings, debts, ratings and figures."""
