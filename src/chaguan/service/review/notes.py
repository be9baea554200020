"""A worker's part of a review. It judges a few decisions at a time, so that reviews take turns."""

import time
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from chaguan.coach.evaluation import decimals_for
from chaguan.coach.reasons import Reason
from chaguan.coach.reviews import Decision, Note, decisions, judge
from chaguan.core.action import Action
from chaguan.core.coach import Evaluation
from chaguan.core.frozen import to_plain
from chaguan.service.review.records import Record

_TURN_SECONDS = 0.4


class Judged(NamedTuple):
    note: Note
    """It has lost its long parts, and so can give no reasons."""
    shown: dict[str, Any]


def count_decisions(record: Record, deal: int, seat: int) -> int:
    return len(_decisions_in(record, deal, seat))


def judge_some(record: Record, deal: int, seat: int, first: int) -> list[Judged]:
    waiting = _decisions_in(record, deal, seat)[first:]
    judged, until = [], time.process_time() + _TURN_SECONDS
    for decision in waiting:
        judged.append(_judged(decision))
        if time.process_time() > until:
            break
    return judged


@lru_cache(maxsize=4)
def _decisions_in(record: Record, deal: int, seat: int) -> list[Decision]:
    return list(decisions(record.match_up_to(deal), deal, seat))


def _judged(decision: Decision) -> Judged:
    note, view = judge(decision), decision.view
    shown = {
        "move": note.move,
        "played": _with_its_reason(note.played, note.played_reason),
        "best": None if note.best == note.played else _with_its_reason(note.best, note.reason),
        "value": float(note.value),
        "loss": float(note.loss),
        "is_mistake": bool(note.is_mistake),
        "decimals": decimals_for(view),
    }
    short_view = replace(view, history=(), legal_actions=())
    return Judged(replace(note, view=short_view, _evaluation=Evaluation((), ())), shown)


def _with_its_reason(action: Action, reason: Reason) -> dict[str, Any]:
    return {"action": action.text, "reason": to_plain(reason.points)}
