"""The coach for mahjong.

`evaluation.py` and `returns.py` rank the actions with `master`'s search. The other modules count
by the plain rules, and load no NumPy: the reasons for a hint, comparisons, and the helps.
"""
