"""A turn as a page needs it: every part-played position, and the steps that are open from it."""

from typing import Any

from chaguan.core.events import Event, event
from chaguan.core.frozen import to_plain
from chaguan.games.shuanglu.rules.scoring import still_to_go
from chaguan.games.shuanglu.rules.tiles import Side
from chaguan.games.shuanglu.rules.tokens import Stakes, shapes_standing
from chaguan.games.shuanglu.rules.turns import Stage, Turn, wins


def stages_for_page(stakes: Stakes) -> list[dict[str, Any]]:
    """The stages that lie on the way to a legal play. The first is the turn's start."""
    turn = stakes.turn
    numbers = {stage: number for number, stage in enumerate(_useful(turn))}
    return [
        {
            "dice": list(stage.dice),
            "pips": [still_to_go(turn.variant, side) for side in stage.board],
            "steps": [
                {"start": start, "end": end, "die": die, "hits": hits, "stage": number}
                for (start, end, die, hits), following in turn.onward[stage].items()
                if (number := numbers.get(following)) is not None
            ],
            **(_ending(stakes, stage) if stage in turn.ends else {"action": None}),
        }
        for stage in numbers
    ]


def _useful(turn: Turn) -> list[Stage]:
    useful = set(turn.ends)
    for stage in reversed(turn.onward):
        if not useful.isdisjoint(turn.onward[stage].values()):
            useful.add(stage)
    return [stage for stage in turn.onward if stage in useful]


def _ending(stakes: Stakes, stage: Stage) -> dict[str, Any]:
    """What a player is about to do. A turn can have thousands of ends, so most say little."""
    variant, own = stakes.turn.variant, stage.board.own
    ending: dict[str, Any] = {"action": stakes.turn.ends[stage].action.text}
    if variant.pattern is None:
        return ending
    shapes = shapes_standing(variant, own) if wins(variant, own) else stakes.shapes_paid(own)
    if shapes:
        ending["makes"] = [list(shape.points) for shape in shapes]
    if caution := warning(stakes, own):
        ending["warning"] = to_plain(caution)
    return ending


def warning(stakes: Stakes, own: Side) -> Event | None:
    if not stakes.lifts_head(own):
        return None
    return event("shuanglu.would-lift-head", count=stakes.turn.variant.lifting_tokens)
