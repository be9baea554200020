"""`dataclasses.replace`, several times quicker, for the large frozen values that each move copies.

It does not call `__init__`, so it suits classes with no slots and no `__post_init__`.
"""

from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _field_count(kind: Any) -> int:
    return len(fields(kind))


if TYPE_CHECKING:
    # mypy checks the names and types of the changes for the standard function alone.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        kind, own = type(value), vars(value) | changes
        # After the fields comes what the original worked out for itself, untrue of the copy.
        for _ in range(len(own) - _field_count(kind)):
            # A change to anything but a field lands there too, so it is caught at little cost.
            name, _ = own.popitem()
            if name in changes:
                raise TypeError(f"{kind.__name__} has no field {name!r}")
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", own)
        return copy
