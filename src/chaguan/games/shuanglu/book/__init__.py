"""The pictures in Shuanglu's book and lessons: boards, horses and dice."""

from typing import Any, cast

from chaguan.core.chance import read_throw
from chaguan.core.frozen import to_plain
from chaguan.core.game import make_game
from chaguan.games.shuanglu.rules.board import BAR
from chaguan.games.shuanglu.rules.rulebook import RULEBOOK, exhibits
from chaguan.games.shuanglu.rules.state import ShuangluState
from chaguan.games.shuanglu.rules.variants import VARIANTS
from chaguan.games.shuanglu.rules.view import layout_of

_NO_HORSES = (0,) * (BAR + 1)


def read_picture(notation: str) -> dict[str, Any]:
    """Parse `horses`, `dice 62`, `call 61`, `start of ping`, `pattern of dajian` or a position.

    A position is of the standard game, with White's play: `white 13:2; black 24:1; throw 62; play
    13/7 13/11`.
    """
    match notation.split():
        case ["horses"]:
            return {"seats": [0, 1]}
        case ["dice" | "call" as kind, faces]:
            return {kind: read_throw(faces, len(faces))}
        case ["start", "of", rules]:
            layout, throw = _exhibit(rules)["layout"], _exhibit(rules)["throw"]
            return {"layout": layout, "horses": [layout["start"]] * 2, "throw": throw}
        case ["pattern", "of", rules]:
            return _pattern(rules)
        case _:
            parts = (part.split(maxsplit=1) for part in notation.split(";"))
            return _position(**dict(parts))


def _exhibit(rules: str) -> dict[str, Any]:
    return {exhibit["rules"]: exhibit for exhibit in exhibits()}[rules]


def _pattern(rules: str) -> dict[str, Any]:
    """Show White's horses alone, on one of the pattern's shapes."""
    variant = VARIANTS[rules]
    if variant.pattern is None:
        raise ValueError(f"{rules} has no pattern")
    shape = variant.pattern.shapes[-1]
    # A shape that asks for no number on each point asks for all the horses.
    needed = shape.horses * len(shape.points) or variant.horses
    white = list(_NO_HORSES)
    for horse in range(needed):
        white[shape.points[horse % len(shape.points)]] += 1
    return {"layout": _exhibit(rules)["layout"], "horses": [white, _NO_HORSES], "lit": shape.points}


def _position(white: str, black: str, throw: str, play: str) -> dict[str, Any]:
    state = cast(ShuangluState, make_game(RULEBOOK, {}).setup(horses=[white, black], dice=[throw]))
    history = state.play(0, play).view(0).history
    return {
        "layout": to_plain(layout_of(VARIANTS[state.game.options["rules"]])),
        "horses": state.horses,
        "throw": [int(face) for face in throw],
        "steps": next(event.values["steps"] for event in history if "steps" in event.values),
    }
