"""The mahjong bots: a module for each level, and what they are built from.

`strategies.py` has all that differs by rule set. `playouts.py` plays random deals in compiled code.
"""
