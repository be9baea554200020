"""Refusals. Each is a code and values; its words come from the catalogue."""

from typing import Any

from chaguan.core.frozen import to_plain
from chaguan.core.words import say


class Refusal(ValueError):
    """Something that was asked for and cannot be done, with the reason as data."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values: dict[str, Any] = to_plain(values)

    def __str__(self) -> str:
        return say(f"error.{self.code}", self.values)


class IllegalAction(Refusal):
    """An action that the rules do not allow, explained from that seat's view alone."""


class InvalidInput(Refusal):
    """A bad name, option, position or record."""
