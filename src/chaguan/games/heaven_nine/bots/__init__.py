"""Heaven-Nine bots."""
