"""One thing that a seat can do."""

from dataclasses import dataclass

from chaguan.core.frozen import Tiles


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Action:
    """An action equals its own text, so `"win" in state.legal_actions(0)` works."""

    text: str
    verb: str
    tiles: Tiles = ()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Action {self.text}>"

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Action | str):
            return self.text == str(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.text)


def spelled_out(verb: str, *tiles: str) -> Action:
    """The action whose text is its verb and then each tile."""
    return Action(" ".join((verb, *tiles)), verb, tiles)


PASS = spelled_out("pass")
WIN = spelled_out("win")
