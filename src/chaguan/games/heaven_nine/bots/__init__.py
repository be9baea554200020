"""Heaven-Nine's bots. `master` uses `search.py`, which plays by `compiled_rules.py`."""
