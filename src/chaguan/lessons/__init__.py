"""Lessons and puzzles: data, played on the real rules. See docs/content.md."""

__all__: list[str] = []
