"""A game's part of a score sheet: the kinds of entry, their fields, and what each pays.

A game declares these as `SheetRules`. The checks on an entry, the page's form and the columns of
the CSV all follow from that one declaration.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import Option, read_switch
from chaguan.core.payments import Payment
from chaguan.core.text import quote, read_list, read_number

SheetEntry = FrozenDict
"""What one line says: its `kind`, that kind's fields, a `note`, and perhaps a `counted` hand."""


class OnlyIf(NamedTuple):
    """The condition for asking a field: an earlier field has this value, or has it among others."""

    name: str
    value: str | None


@dataclass(frozen=True)
class Field:
    """One question on an entry's form. Its label is `entry.field.NAME` in the catalogue."""

    name: str
    type: Literal["seat", "counts", "scores", "choice", "choices", "number", "switch"]
    """`counts` is a number for each seat, and `scores` for each of the sheet's players."""
    low: int = 0
    high: int = 0
    usual_low: int | None = None
    usual_high: int | None = None
    """The form offers a button for each number from `usual_low` to `usual_high`."""
    total: int | None = None
    """What the numbers usually add up to, so that a form can fill in the last."""
    choices: tuple[str, ...] = ()
    words: str | None = None
    """The catalogue's table that names the choices."""
    is_optional: bool = False
    """Whether None is an answer. For a seat it is labelled `entry.nobody.NAME`."""
    default: int | None = None
    is_rare: bool = False
    """Whether the form may fold it away."""
    other_than: str | None = None
    """The name of an earlier seat field, whose answer this one cannot repeat."""
    only_if: OnlyIf | None = None

    @property
    def blank(self) -> Any:
        """The field's value when it is not answered."""
        return {"choices": (), "switch": False}.get(self.type, self.default)

    def applies_to(self, values: Mapping[str, Any]) -> bool:
        if self.only_if is None:
            return True
        found = values.get(self.only_if.name)
        return self.only_if.value in (found if isinstance(found, tuple) else (found,))


@dataclass(frozen=True)
class EntryKind:
    """A kind of line, such as a win or a draw, with its fields and what it pays."""

    name: str
    fields: tuple[Field, ...] = ()
    pay: Callable[[Game, SheetEntry, FrozenDict], Iterable[Payment]] = lambda *_: ()
    """Returns the entry's payments, given its deal's conditions."""
    check: Callable[[Game, SheetEntry], None] = lambda *_: None
    """Refuses an impossible entry. It is not told who deals, which a correction may change."""
    ends_deal: bool = True


WINNER = Field("winner", "seat")
SEAT = Field("seat", "seat")
DRAW = EntryKind("draw")


class HandScorer(ABC):
    """Scores the hand that a game's calculator attaches to a win, as the entry's `counted`."""

    @abstractmethod
    def read(self, given: object) -> FrozenDict:
        """Check a hand as the page sent it, and return it as it is stored."""

    @abstractmethod
    def check(self, entry: SheetEntry, answered: Container[str]) -> None:
        """Refuse the entry if its hand calls for a field that was not answered."""

    @abstractmethod
    def is_miscounted(self, entry: SheetEntry, conditions: FrozenDict) -> bool:
        """Return whether the hand, under these conditions, is not worth what the entry says."""

    @abstractmethod
    def patterns_of(self, entry: SheetEntry) -> tuple[object, ...]:
        """Return the patterns that the hand was paid for, or none if it no longer scores so."""


@dataclass(frozen=True, kw_only=True)
class SheetRules:
    """What can be entered on a score sheet for one game with its options."""

    kinds: tuple[EntryKind, ...]
    """The most common comes first."""
    first_fields: tuple[Field, ...] = ()
    """The conditions of the first deal, which no earlier deal settles."""
    show_conditions: Callable[[FrozenDict], Mapping[str, Any]] = dict
    """Returns what the sheet shows of a deal's conditions."""
    check_deal: Callable[[Game, Sequence[SheetEntry]], None] = lambda *_: None
    """Refuses entries that cannot all belong to one deal. The deal may not have ended yet."""
    has_pile: bool = False
    """Whether gains come from a common pile, and not from the other players."""
    has_rounds: bool = False
    """Whether the deal passes round the table, so that a round ends when every seat has dealt."""
    hand_scorer: HandScorer | None = None

    @property
    def has_calculator(self) -> bool:
        return self.hand_scorer is not None


def read_fields(fields: Sequence[Field], given: Mapping[str, Any], seats: int) -> dict[str, Any]:
    """Check what was given, and return a value for every field."""
    names = [field.name for field in fields]
    for name, value in given.items():
        # A field from other house rules is ignored, so long as it is empty.
        if name not in names and value is not None and value is not False:
            raise InvalidInput("entry.unknown-field", name=quote(name))
    values: dict[str, Any] = {}
    for field in fields:
        answer = given.get(field.name)
        value = field.blank if answer is None else _read_value(field, answer, seats)
        if not field.applies_to(values):
            if value is not field.blank and value != ():
                raise InvalidInput("entry.does-not-apply", name=field.name)
        elif value is None and not field.is_optional:
            raise InvalidInput("entry.missing", name=field.name)
        elif field.other_than and value == values[field.other_than]:
            raise InvalidInput("entry.same-player", name=field.name)
        values[field.name] = value
    return values


def _read_value(field: Field, value: object, seats: int) -> Any:
    match field.type:
        case "seat":
            return read_number(value, field.name, 0, seats - 1)
        case "number":
            return _read_amount(field, value)
        case "counts" | "scores":
            return tuple(_read_amount(field, each) for each in read_list(value, field.name, seats))
        case "switch":
            return read_switch(field.name, value)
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
        values = {"name": field.name, "value": quote(value), "low": field.low, "high": field.high}
        raise InvalidInput("entry.bad-number", **values) from None


def _read_choice(field: Field, value: object) -> str:
    return str(Option(field.name, None, choices=field.choices).read(value))
