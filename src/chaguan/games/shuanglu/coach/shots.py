"""Import these from `helps.py`."""

from chaguan.games.shuanglu.coach.helps import hitting_throws

__all__ = ["hitting_throws"]
