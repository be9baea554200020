"""Shuanglu's bots. `master` lists plays in `compiled_rules.py`, and values them in `net.py`."""
