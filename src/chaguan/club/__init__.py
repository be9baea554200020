"""Score sheets, seating and tournaments for play with real tiles. See docs/seating.md."""

from chaguan.club.seating import seat

__all__ = ["seat"]
