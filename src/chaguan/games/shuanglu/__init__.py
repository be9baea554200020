"""Shuanglu 雙陸. See docs/shuanglu.md."""

__all__: list[str] = []
