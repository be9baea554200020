"""Options, declared once. The library, the command line and the new-table form read these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.text import fold_name, quote, read_number

_SWITCH_WORDS = {
    "yes": "true",
    "on": "true",
    "1": "true",
    "no": "false",
    "off": "false",
    "0": "false",
}


@dataclass(frozen=True)
class Option:
    """A setting that is one of `choices`, or else a whole number from `low` to `high`."""

    name: str
    default: str | int | None
    choices: tuple[str | int, ...] = ()
    low: int = 0
    high: int = 0
    instead_of: str | None = None
    """Another option, which this one replaces when it is given."""

    def read(self, value: object) -> str | int:
        if not self.choices:
            return read_number(value, self.name, self.low, self.high)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        typed = fold_name(value if isinstance(value, str) else quote(value))
        if isinstance(self.default, bool):
            typed = _SWITCH_WORDS.get(typed, typed)
        for choice in self.choices:
            if typed == str(choice).lower():
                return choice
        raise InvalidInput("bad-choice", name=self.name, value=quote(value), choices=self.choices)


def switch(name: str, *, default: bool) -> Option:
    return Option(name, default, choices=(False, True))


def seat_option(name: str, num_seats: int, default: int | None = None) -> Option:
    return Option(name, default, low=0, high=num_seats - 1)


def deals_option(default: int) -> Option:
    return Option("deals", default, low=1, high=1000)


def read_options(declared: Sequence[Option], given: Mapping[str, Any]) -> FrozenDict:
    """The given values, checked, with defaults for the rest. None counts as not given."""
    known = {option.name: option for option in declared}
    for name in given:
        if name not in known:
            raise InvalidInput("unknown-option", name=quote(name), choices=list(known))
    chosen = {name: known[name].read(value) for name, value in given.items() if value is not None}

    replaced = set()
    for name in chosen:
        other = known[name].instead_of
        if other in chosen:
            raise InvalidInput("options-clash", first=other, second=name)
        replaced.add(other)

    values = {name: chosen.get(name, option.default) for name, option in known.items()}
    return FrozenDict(
        {
            name: value
            for name, value in values.items()
            if value is not None and name not in replaced
        }
    )
