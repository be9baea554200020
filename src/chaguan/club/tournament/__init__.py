"""A tournament: its players, its rounds with a sheet for each table, and its standings.

`edits.py` checks what the organiser asks for, seats it, and returns the edit to store. `state.py`
applies a stored edit as it is, so that a later release's search cannot move anybody. See
docs/club.md.
"""
