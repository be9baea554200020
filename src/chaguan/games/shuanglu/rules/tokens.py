"""Import these from `scoring.py`."""

from chaguan.games.shuanglu.rules.scoring import LIFTED_HEAD, Gain, tokens_by_kind

__all__ = ["LIFTED_HEAD", "Gain", "tokens_by_kind"]
