"""Ta Gou Ta Doi 搭九搭对. See docs/ta-gou-ta-doi.md."""

__all__: list[str] = []
