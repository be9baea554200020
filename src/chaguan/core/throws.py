"""Throws of dice as text: `31` is a three and a one."""

from collections.abc import Iterable, Sequence

from chaguan.core.errors import InvalidInput
from chaguan.core.text import as_integer, fold, quote

SIX_FACES = (1, 2, 3, 4, 5, 6)


def read_throw(throw: object, dice: int, faces: Sequence[int] = SIX_FACES) -> tuple[int, ...]:
    """A throw given as `"31"`, `"3-1"`, `31` or `(3, 1)`."""
    if isinstance(throw, list | tuple):
        typed = [quote(as_integer(die)) for die in throw]
    else:
        text = fold(throw if isinstance(throw, str) else quote(as_integer(throw)))
        typed = [char for char in text if char not in " -"]
    if len(typed) != dice or not set(typed) <= set(map(str, faces)):
        raise InvalidInput("bad-throw", text=quote(throw), dice=dice, faces=faces)
    return tuple(map(int, typed))


def write_throw(dice: Iterable[int]) -> str:
    return "".join(map(str, dice))
