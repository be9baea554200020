"""Writes the service's answers as JSON, and reads back what it stored in bulk.

orjson does it several times as quickly as the standard library, but has no wheel for Pyodide.
"""

import json
import math
import sys
from dataclasses import fields, is_dataclass


class PlainFragment:
    """JSON that is written already, as a part of a value for `plain_json`."""

    def __init__(self, text: bytes) -> None:
        self.text = text


def plain_json(value: object) -> bytes:
    """Do what `as_json` does, with the standard library alone."""
    return json.dumps(_plain(value), ensure_ascii=False, separators=(",", ":")).encode()


def _plain(value: object) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        public = (field.name for field in fields(value) if not field.name.startswith("_"))
        return {name: _plain(getattr(value, name)) for name in public}
    if isinstance(value, PlainFragment):
        return json.loads(value.text)
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


if sys.platform == "emscripten":
    Fragment, as_json, from_json = PlainFragment, plain_json, json.loads
else:
    import orjson
    from orjson import Fragment as Fragment

    from_json = orjson.loads

    def as_json(value: object) -> bytes:
        """Write a value as JSON. Frozen values come out as `to_plain` has them, uncopied."""
        return orjson.dumps(value, default=lambda named_tuple: named_tuple._asdict())
