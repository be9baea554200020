"""Tiles, and what can be worked out about a hand of them without knowing the rule set."""
