"""A position that is no table's, in the shape that a page draws: for lessons and replays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import orjson
from fastapi.responses import Response

from chaguan.core.game import State
from chaguan.core.match import Match, all_options
from chaguan.core.view import View
from chaguan.service.tables.seat import HUMAN


def snapshot(
    view: View,
    options: Mapping[str, Any],
    names: Sequence[str | None],
    *,
    is_asking: bool = False,
) -> dict[str, Any]:
    """`view` is a match's. With `is_asking`, its legal actions come as a prompt."""
    actions = [action.text for action in view.legal_actions]
    has_prompt = is_asking and actions
    return {
        "game": view.game,
        "options": options,
        "seat": view.seat,
        "players": [{"kind": HUMAN, "name": name} for name in names],
        "view": view.json_fields(),
        "prompt": {"id": 0, "actions": actions, **view.guide()} if has_prompt else None,
    }


def snapshot_of(state: State, seat: int, *, is_asking: bool = True) -> dict[str, Any]:
    """A position by itself, as the first deal of a match, with bots in the other seats."""
    match = Match(state.game, seed=0)
    view = replace(state.view(seat), totals=state.scores, match=match.view(seat).match)
    shown = snapshot(view, all_options(match), [None] * state.game.num_seats, is_asking=is_asking)
    for other, player in enumerate(shown["players"]):
        player["kind"] = HUMAN if other == seat else "novice"
    return shown


def as_json(shown: object) -> bytes:
    """It writes frozen values as `to_plain` has them, without making a copy of each first."""
    return orjson.dumps(shown, default=lambda named_tuple: named_tuple._asdict())


def json_response(shown: object) -> Response:
    return Response(as_json(shown), media_type="application/json")
