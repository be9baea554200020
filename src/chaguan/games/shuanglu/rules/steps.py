"""Import these from `turns.py`."""

from chaguan.games.shuanglu.rules.turns import after_steps

__all__ = ["after_steps"]
