"""A position as one line of text: `GAME; name=value; name=one seat's | the next seat's`."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from chaguan.core.errors import IllegalAction, InvalidInput
from chaguan.core.options import read_switch
from chaguan.core.text import fold, fold_name, quote, read_list, read_number


def write_position(game: str, values: Mapping[str, object]) -> str:
    """Write the line. Fields that are None, empty or False are left out."""
    written = (
        f"{name}={'yes' if value is True else value}"
        for name, value in values.items()
        if value not in (None, "") and value is not False
    )
    return "; ".join((game, *written))


def by_seat(texts: Iterable[str], *, keep_empty: bool = False) -> str:
    """Join one text for each seat, with a dash for an empty one. All empty gives an empty text."""
    listed = list(texts)
    if not keep_empty and not any(listed):
        return ""
    return " | ".join(text or "-" for text in listed)


def flags_by_seat(flags: Iterable[bool]) -> str:
    return by_seat("yes" if flag else "" for flag in flags)


class Position:
    """Reads a position's line. Each field is taken once, and any left over is an error."""

    def __init__(self, line: object) -> None:
        game, *parts = fold(line).split(";")
        self.game = fold_name(game)
        self._fields: dict[str, str] = {}
        self._asked_for: list[str] = []
        for part in filter(str.strip, parts):
            name, equals, value = (text.strip() for text in part.partition("="))
            if not equals or name in self._fields:
                raise InvalidInput("bad-position-field", text=quote(part.strip()))
            self._fields[name] = value

    def text(self, name: str, default: str = "") -> str:
        self._asked_for.append(name)
        return self._fields.pop(name, default)

    def number(self, name: str, high: int, default: int = 0) -> int:
        return read_number(self.text(name) or default, name, 0, high)

    def optional_number(self, name: str, high: int) -> int | None:
        text = self.text(name)
        return read_number(text, name, 0, high) if text else None

    def flag(self, name: str) -> bool:
        return read_switch(name, self.text(name) or None)

    def flags_by_seat(self, name: str, num_seats: int) -> tuple[bool, ...]:
        return tuple(read_switch(name, text or None) for text in self.by_seat(name, num_seats))

    def by_seat(self, name: str, num_seats: int) -> list[str]:
        text = self.text(name)
        if not text:
            return [""] * num_seats
        parts = read_list([part.strip() for part in text.split("|")], name, num_seats)
        return ["" if part == "-" else part for part in parts]

    def check_all_read(self) -> None:
        if self._fields:
            name = quote(next(iter(self._fields)))
            raise InvalidInput("unknown-position-field", name=name, choices=self._asked_for)


@contextmanager
def checking_action(text: str) -> Iterator[None]:
    """Report an illegal action inside a position as an impossible position."""
    try:
        yield
    except IllegalAction as illegal:
        raise InvalidInput("impossible-action", action=quote(text), reason=str(illegal)) from None


def check_possible(**fields: object) -> None:
    """Take whether play could reach each field of a position, and refuse the first it could not."""
    for name, is_possible in fields.items():
        if not is_possible:
            raise InvalidInput("impossible-field", name=name)
