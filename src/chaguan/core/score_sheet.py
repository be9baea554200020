"""What an entry on a score sheet says. The reader, the page's form and the CSV all follow these."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import Option, switch
from chaguan.core.payments import Payment
from chaguan.core.text import quote, read_list, read_number


class OnlyIf(NamedTuple):
    """An earlier field has this value, or has it among its choices."""

    name: str
    value: str | None


@dataclass(frozen=True)
class Field:
    """Its question is `entry.field.NAME` in the catalogue."""

    name: str
    type: Literal["seat", "counts", "scores", "choice", "choices", "number", "switch"]
    """`counts` and `scores` are a number for each seat."""
    low: int = 0
    high: int = 0
    usual_low: int | None = None
    usual_high: int | None = None
    """Between these a form offers a button for each number."""
    total: int | None = None
    """What the numbers usually add up to, so that a form can fill in the last."""
    choices: tuple[str, ...] = ()
    words: str | None = None
    """The catalogue's table that names the choices."""
    is_optional: bool = False
    """For a seat, None is then an answer: `entry.nobody.NAME`."""
    default: int | None = None
    is_rare: bool = False
    """A form may fold it away."""
    other_than: str | None = None
    """An earlier seat, which this one cannot be."""
    only_if: OnlyIf | None = None

    @property
    def blank(self) -> Any:
        """Its value when nothing is said."""
        return {"choices": (), "switch": False}.get(self.type, self.default)

    def applies_to(self, values: Mapping[str, Any]) -> bool:
        if self.only_if is None:
            return True
        found = values.get(self.only_if.name)
        return self.only_if.value in (found if isinstance(found, tuple) else (found,))


def read_fields(fields: Sequence[Field], given: Mapping[str, Any], seats: int) -> dict[str, Any]:
    """A value for each field, checked."""
    names = [field.name for field in fields]
    for name, value in given.items():
        # Other house rules may have a field that these lack. If it says nothing, no harm is done.
        if name not in names and value is not None and value is not False:
            raise InvalidInput("entry.unknown-field", name=quote(name))
    values: dict[str, Any] = {}
    for field in fields:
        said = given.get(field.name)
        value = field.blank if said is None else _read_value(field, said, seats)
        if not field.applies_to(values):
            if value is not field.blank and value != ():
                raise InvalidInput("entry.does-not-apply", name=field.name)
        elif value is None and not field.is_optional:
            raise InvalidInput("entry.missing", name=field.name)
        elif field.other_than and value == values[field.other_than]:
            raise InvalidInput("entry.same-player", name=field.name)
        values[field.name] = value
    return values


def in_new_seats(
    fields: Sequence[Field], values: Mapping[str, Any], old_seats: Sequence[int]
) -> dict[str, Any]:
    """The values for the same players in other seats. `old_seats` has each one's former seat."""
    moved = dict(values)
    for field in fields:
        value = values.get(field.name)
        if value is not None and field.type == "seat":
            moved[field.name] = old_seats.index(value)
        elif value is not None and field.type in ("counts", "scores"):
            moved[field.name] = tuple(value[seat] for seat in old_seats)
    if "final_totals" in values:
        moved["final_totals"] = tuple(values["final_totals"][seat] for seat in old_seats)
    return moved


def _read_value(field: Field, value: object, seats: int) -> Any:
    match field.type:
        case "seat":
            return read_number(value, field.name, 0, seats - 1)
        case "number":
            return _read_amount(field, value)
        case "counts" | "scores":
            return tuple(_read_amount(field, each) for each in read_list(value, field.name, seats))
        case "switch":
            return switch(field.name, default=False).read(value)
        case "choice":
            return _read_choice(field, value)
        case "choices":
            several = value if isinstance(value, list | tuple) else [value]
            chosen = {_read_choice(field, each) for each in several}
            return tuple(choice for choice in field.choices if choice in chosen)


def _read_amount(field: Field, value: object) -> int:
    try:
        return read_number(value, field.name, field.low, field.high)
    except InvalidInput:
        bounds = {"low": field.low, "high": field.high}
        raise InvalidInput(
            "entry.bad-number", name=field.name, value=quote(value), **bounds
        ) from None


def _read_choice(field: Field, value: object) -> str:
    return str(Option(field.name, None, choices=field.choices).read(value))


# Each game's part of a score sheet: what can be entered, and what its own scoring makes of it.


Entry = FrozenDict
"""One line of a sheet: its `kind`, that kind's fields, a `note`, and any hand `counted`."""

WINNER = Field("winner", "seat")
SEAT = Field("seat", "seat")


def _always_possible(game: Game, entry: Entry) -> None:
    """For a kind whose fields cannot contradict each other."""


def _go_together(game: Game, entries: Sequence[Entry]) -> None:
    """For a game in which one line of a deal rules out no other."""


def _pays_nothing(game: Game, entry: Entry, conditions: FrozenDict) -> Iterable[Payment]:
    return ()


@dataclass(frozen=True)
class EntryKind:
    """`words_for_kind` finds its name in the catalogue."""

    name: str
    fields: tuple[Field, ...] = ()
    pay: Callable[[Game, Entry, FrozenDict], Iterable[Payment]] = _pays_nothing
    check: Callable[[Game, Entry], None] = _always_possible
    """Refuses what cannot happen. It does not see who deals, which a correction may change."""
    ends_deal: bool = True


DRAW = EntryKind("draw")


@dataclass(frozen=True, kw_only=True)
class SheetRules:
    kinds: tuple[EntryKind, ...]
    """The most common first."""
    first_fields: tuple[Field, ...] = ()
    """The conditions of the first deal, which no earlier deal settles."""
    announce: Callable[[FrozenDict], Mapping[str, Any]] = dict
    """What a sheet shows of a deal's conditions."""
    check_deal: Callable[[Game, Sequence[Entry]], None] = _go_together
    """Refuses lines that cannot all be of one deal, which may not have ended yet."""
    has_pile: bool = False
    """Gains come from a common pile, and not from the other players."""
    has_calculator: bool = False
