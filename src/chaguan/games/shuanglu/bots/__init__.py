"""Shuanglu's bots. `master` lists plays in `compiled_turns.py`, and values them in `net.py`."""
