"""Heaven-Nine 天九. See docs/heaven-nine.md."""

from chaguan.games.heaven_nine.scoring import settle

__all__ = ["settle"]
