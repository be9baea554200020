"""The rules, in plain Python. `state.py` plays a deal, and `rulebook.py` lists the parts."""
