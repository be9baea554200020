"""Heaven-Nine's bots. `master` uses `search.py`, which plays deals out by `policy.py`."""
