"""A room: the members, the rules and the seasons of a family or a club.

`state.py` has what its changes add up to. `member_changes.py` and `season_changes.py` check them,
and `limits.py` says how many there may be.
"""
