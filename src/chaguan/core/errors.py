"""The errors that users can cause. Each has a code and values.

The message for the code `CODE` is the entry `error.CODE` in the `locales` folders, shared or a
game's. To find why something was refused, search them for its words, and then the source for
the code.
"""

from typing import Any

from chaguan.core.frozen import to_plain
from chaguan.core.words import say


class Refusal(ValueError):
    """A request that cannot be met. The reason is data, so it can be shown in any language."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values: dict[str, Any] = to_plain(values)

    def __str__(self) -> str:
        return say(f"error.{self.code}", self.values)

    def to_json(self) -> dict[str, Any]:
        """Return the code, the values, and the message in the current language."""
        return {"code": self.code, "values": self.values, "detail": str(self)}


class IllegalAction(Refusal):
    """An action that the rules do not allow, explained from that seat's view alone."""


class InvalidInput(Refusal):
    """A bad name, option, position or record."""
