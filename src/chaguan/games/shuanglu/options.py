"""The variants, as rows, and the options."""

from dataclasses import dataclass

from chaguan.core.frozen import FrozenDict
from chaguan.core.options import Option
from chaguan.core.throws import SIX_FACES

SIDES = ("white", "black")


@dataclass(frozen=True)
class Variant:
    """The defaults are the standard game's, so that a row names only what differs."""

    start: str = "24:2 13:5 8:3 6:5"
    horses: int = 15
    dice: int = 2
    faces: tuple[int, ...] = SIX_FACES
    stack_limit: int | None = 6
    win_tokens: int = 1
    double_tokens: int = 2


VARIANTS = {"ping": Variant()}

FIRST = Option("first", "lot", choices=("lot", *SIDES))
RULE_OPTIONS = (Option("rules", "ping", choices=tuple(VARIANTS)),)
MATCH_OPTIONS = (
    Option("tokens", 15, low=1, high=100),
    Option("games", None, choices=(3, 5), instead_of="tokens"),
    FIRST,
)
QUICK_MATCH = {"games": 3}


def rule_set(options: FrozenDict) -> Variant:
    return VARIANTS[options["rules"]]
