"""A finished deal as the steps of a replay.

A view holds the whole history, so each step has only its new events and the fields that changed.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import orjson

from chaguan.core.frozen import to_plain
from chaguan.core.game import with_hands_open
from chaguan.core.match import Match
from chaguan.core.replay import match_at_each_move
from chaguan.core.view import View
from chaguan.service.review.records import Record


def steps_of(record: Record, deal: int, seat: int, *, hands_open: bool) -> bytes:
    course = match_at_each_move(record.match_up_to(deal), deal)
    steps = []
    before: dict[str, Any] = {}
    heard = 0
    for moves_made, view in _views_with_news(course, seat, hands_open=hands_open):
        fields = replace(view, history=(), legal_actions=()).json_fields()
        changes = {name: value for name, value in fields.items() if before.get(name, ...) != value}
        steps.append({"moves_made": moves_made, "events": view.history[heard:], "changes": changes})
        before, heard = fields, len(view.history)
    return orjson.dumps({"steps": to_plain(steps)})


def _views_with_news(
    course: list[Match], seat: int, *, hands_open: bool
) -> Iterator[tuple[int, View]]:
    """A move that tells the seat nothing, such as another's pass, is no step."""
    heard = -1
    for moves_made, match in enumerate(course):
        view = match.view(seat)
        if hands_open:
            opened = with_hands_open(match.state, seat)
            view = replace(opened, totals=view.totals, match=view.match)
        if len(view.history) > heard or view.is_over:
            heard = len(view.history)
            yield moves_made, view
