"""Import these from `scoring.py`."""

from chaguan.games.heaven_nine.rules.scoring import BONUSES, FULL_SET, Bonus, Outcome

__all__ = ["BONUSES", "FULL_SET", "Bonus", "Outcome"]
