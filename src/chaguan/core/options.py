"""Declaring and reading options. The library, the terminal and the forms share one declaration."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.money import read_amount, write_amount
from chaguan.core.text import fold_name, quote, read_number
from chaguan.core.words import say

Value = str | int | None

_SWITCH_WORDS = {"yes": True, "on": True, "1": True, "no": False, "off": False, "0": False}
_NO_LIMIT = ("none", "no-limit")


@dataclass(frozen=True)
class Option:
    """A setting that is one of `choices`, an amount, or a whole number from `low` to `high`."""

    name: str
    default: Value
    choices: tuple[str | int, ...] = ()
    low: int = 0
    high: int = 0
    is_amount: bool = False
    """The value is then an exact decimal up to `high`, as text. Zero means "not given"."""
    may_be_unlimited: bool = False
    """None is then a value, and means no limit. For other options it means "not given"."""
    default_under: Mapping[str, Mapping[Any, Value]] = field(default_factory=dict)
    """Other defaults: by the name of an earlier option, and then by its value."""
    refused_under: Mapping[str, str] = field(default_factory=dict)
    """The rule sets that refuse it, each with the key of the reason under `why-not`."""
    idle_under: tuple[str, ...] = ()
    """The rule sets in which it is accepted but changes nothing. Forms leave it out there."""
    instead_of: str | None = None
    """Another option that this one replaces. Only one of the two can be given."""
    needs: str | None = None
    """An earlier option, without which this one means nothing."""
    section: Literal["house-rules", "handicaps", "stake"] | None = None
    """An option that is added after a release must have one, or the golden records change.

    Records omit an option with a section while it is at its default, and forms fold it away there.
    """
    other_names: tuple[str, ...] = ()
    spellings: Mapping[str, str | int] = field(default_factory=dict)
    """Other words for the choices."""

    def read(self, value: object) -> Value:
        """Check a value, given in its own type or as typed text, and return it in its own type."""
        if self.is_amount:
            return self._read_amount(value)
        says_no_limit = isinstance(value, str) and fold_name(value) in _NO_LIMIT
        if self.may_be_unlimited and (value is None or says_no_limit):
            return None
        if not self.choices:
            return read_number(value, self.name, self.low, self.high)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        typed = fold_name(value if isinstance(value, str) else quote(value))
        known = {str(choice).lower(): choice for choice in self.choices} | dict(self.spellings)
        if typed not in known:
            choices = [write_value(choice) for choice in self.choices]
            raise InvalidInput("bad-choice", name=self.name, value=quote(value), choices=choices)
        return known[typed]

    def _read_amount(self, value: object) -> str | None:
        if isinstance(value, str) and value.strip().lower() in ("", "none"):
            return None
        amount = read_amount(value, self.name, self.high, may_be_zero=True)
        return write_amount(amount) if amount else None

    def default_given(self, earlier: Mapping[str, Any]) -> Value:
        for name, defaults in self.default_under.items():
            if name in earlier and earlier[name] in defaults:
                return defaults[earlier[name]]
        return self.default


STAKE = Option("stake", None, high=1_000_000, is_amount=True, section="stake")
"""What a point is worth. It is the last match option of every game, and no rule looks at it."""


def switch(name: str, *, default: bool, **more: Any) -> Option:
    """Declare an option that is on or off."""
    return Option(name, default, choices=(False, True), spellings=_SWITCH_WORDS, **more)


def read_switch(name: str, value: object) -> bool:
    """Read on or off, given as a bool or in words. None is off."""
    return value is not None and bool(switch(name, default=False).read(value))


def seat_option(name: str, num_seats: int, default: int | None = None) -> Option:
    return Option(name, default, low=0, high=num_seats - 1)


def deals_option(default: int, **more: Any) -> Option:
    return Option("deals", default, low=1, high=1000, **more)


def by_any_name(declared: Iterable[Option]) -> dict[str, Option]:
    return {name: option for option in declared for name in (option.name, *option.other_names)}


def read_options(
    declared: Sequence[Option], given: Mapping[str, Any], rule_options: Mapping[str, Any] = {}
) -> FrozenDict:
    """Check the given values, and add the defaults of the rest.

    For match options and a deal's conditions, pass the game's `rule_options`, on which their
    defaults may depend.
    """
    chosen = _read_given(declared, given)
    replaced = _replaced(declared, chosen)
    values: dict[str, Value] = {}
    for option in declared:
        earlier = {**rule_options, **values}
        if refusal := _why_not(option, earlier, declared):
            # Switching off what is never on does no harm.
            if option.name in chosen and not (chosen[option.name] is option.default is False):
                raise refusal
        elif option.name in chosen:
            values[option.name] = chosen[option.name]
        elif option.name not in replaced:
            default = option.default_given(earlier)
            if default is not None or option.may_be_unlimited:
                values[option.name] = default
    return FrozenDict(values)


def _read_given(declared: Sequence[Option], given: Mapping[str, Any]) -> dict[str, Value]:
    known = by_any_name(declared)
    chosen = {}
    for name, value in given.items():
        if name not in known:
            names = [option.name for option in declared]
            raise InvalidInput("unknown-option", name=quote(name), choices=names)
        option = known[name]
        if value is None and not option.may_be_unlimited:
            continue
        if option.name in chosen:
            raise InvalidInput("options-clash", first=option.name, second=option.other_names)
        chosen[option.name] = option.read(value)
    return {
        name: value
        for name, value in chosen.items()
        if value is not None or known[name].may_be_unlimited
    }


def _replaced(declared: Sequence[Option], chosen: Mapping[str, Value]) -> set[str]:
    """Return the names of the options that a chosen one replaces."""
    replaced = set()
    for option in declared:
        if option.instead_of is None:
            continue
        pair = {option.name, option.instead_of}
        if pair <= chosen.keys():
            raise InvalidInput("options-clash", first=option.instead_of, second=option.name)
        if pair & chosen.keys():
            replaced |= pair - chosen.keys()
    return replaced


def _why_not(
    option: Option, earlier: Mapping[str, Any], declared: Sequence[Option]
) -> InvalidInput | None:
    if why := option.refused_under.get(earlier.get("rules", "")):
        return InvalidInput("option-refused", name=option.name, rules=earlier["rules"], why=why)
    if option.needs and option.needs not in earlier:
        rivals = [other.name for other in declared if other.instead_of == option.needs]
        return InvalidInput("option-needs", name=option.name, needs=option.needs, rivals=rivals)
    return None


def options_to_write(declared: Iterable[Option], values: Mapping[str, Any]) -> dict[str, Any]:
    """Return the values, less those with a section that are at their defaults."""
    return {
        option.name: values[option.name]
        for option in declared
        if option.name in values
        and not (option.section and values[option.name] == option.default_given(values))
    }


def write_value(value: Value) -> str:
    """Write a value as a user would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def value_in_words(game: str, name: str, value: Value) -> str:
    """Write an option's value as the browser's form shows it, in the current language."""
    if value is None:
        return say("choice.no-limit")
    if name == "rules":
        return say(f"{game}.rules.{value}")
    if name == STAKE.name:
        return str(value)
    return say(f"choice.{str(value).lower()}") if isinstance(value, bool | str) else str(value)
