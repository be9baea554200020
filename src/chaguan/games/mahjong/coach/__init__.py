"""The coach for mahjong.

`evaluation.py` ranks the actions with `master`'s search. The other modules count
by the plain rules, and load no NumPy: the reasons for a hint, comparisons, and the helps.
"""
