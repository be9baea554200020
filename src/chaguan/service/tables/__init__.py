"""Tables in play: each a log, its bots and clocks, and the routes under /api."""
