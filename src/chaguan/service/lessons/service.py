"""What the routes of lessons and puzzles share."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from fastapi.responses import Response

from chaguan.core.errors import Refusal
from chaguan.server.side_thread import SideThread
from chaguan.service.snapshots import json_response

T = TypeVar("T")

in_turn = SideThread("lessons").run


async def answered(work: Callable[[], object]) -> Response:
    return await in_turn(lambda: json_response(work()))


def found(matches: Iterable[T]) -> T:
    """The first of them. An address that names nothing is refused."""
    for match in matches:
        return match
    raise Refusal("server.no-route")


def known(name: str, names: Iterable[str]) -> str:
    return found(each for each in names if each == name)
