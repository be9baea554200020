"""`dataclasses.replace`, several times quicker, for the large frozen values that each move copies.

It does not call `__init__`, so it suits classes with no slots and no `__post_init__`.
"""

from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _field_names(kind: Any) -> frozenset[str]:
    return frozenset(field.name for field in fields(kind))


if TYPE_CHECKING:
    # mypy checks the names and types of the changes for the standard function alone.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy, names = object.__new__(type(value)), _field_names(type(value))
        own = vars(copy)
        own.update(vars(value), **changes)
        # What the original had worked out for itself is not true of the copy.
        if len(own) > len(names):
            for name in own.keys() - names:
                del own[name]
        return copy
