"""The coach's notes on one seat's decisions in a deal, made a batch at a time.

Batches are short, so that reviews take turns. One starts only when a page asks for the notes, so
no work goes on for a reader who has left.
"""

import asyncio
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from chaguan.coach.evaluation import decimals_for
from chaguan.coach.reasons import Reason
from chaguan.coach.reviews import Decision, Note, decisions, judge, marked
from chaguan.core.action import Action
from chaguan.core.coach import Evaluation
from chaguan.core.errors import Refusal
from chaguan.core.frozen import to_plain
from chaguan.service.clock import Clock, wait_for
from chaguan.service.context import Client, Context
from chaguan.service.review.records import DEAL_SECONDS, Record, record_job

COUNT_DECISIONS = record_job("notes", DEAL_SECONDS)
MAKE_NOTES = record_job("notes", 300)
"""The limit is long because, on a fresh install, a game's first note compiles its kernels."""

_BATCH_CPU_SECONDS = 0.4
_ANSWER_SECONDS = 2.0


class _SerializedNote(NamedTuple):
    note: Note
    """It is kept for `marked`, and has lost its long parts, so it can give no reasons."""
    fields: dict[str, Any]


class Review:
    """The notes so far on one seat in one deal. It does not hold the record, which is large."""

    def __init__(self, context: Context, deal: int, seat: int) -> None:
        self.total: int | None = None
        """How many decisions there are. The first batch only counts them."""
        self._context = context
        self._deal = deal
        self._seat = seat
        self._notes: list[_SerializedNote] = []
        self._batch: asyncio.Task[Refusal | None] | None = None

    @property
    def is_done(self) -> bool:
        return len(self._notes) == self.total

    async def advance(self, record: Record, client: Client) -> None:
        """Start a batch unless one is running, and wait for it, but for two seconds at most."""
        if self.is_done:
            return
        batch = self._batch = self._batch or asyncio.create_task(self._run_batch(record, client))
        woken = asyncio.Event()
        batch.add_done_callback(lambda _: woken.set())
        await wait_for(self._context.clock, woken, _ANSWER_SECONDS)
        if batch.done():
            if self._batch is batch:
                self._batch = None
            if refusal := batch.result():
                raise refusal

    def progress(self) -> dict[str, Any]:
        """Return the notes so far and, once all are made, the moves that are `marked` mistakes."""
        mistakes = marked([each.note for each in self._notes])
        return {
            "total": self.total,
            "notes": [each.fields for each in self._notes],
            "marked": [note.move for note in mistakes] if self.is_done else None,
        }

    async def _run_batch(self, record: Record, client: Client) -> Refusal | None:
        """Run one job. A refusal is returned and not raised, since nobody may be waiting for it."""
        _, clock, jobs = self._context
        subject = record, self._deal, self._seat
        try:
            with jobs.reserve(MAKE_NOTES, client.address):
                if self.total is None:
                    self.total = await jobs.run(COUNT_DECISIONS, partial(_count, *subject))
                else:
                    job = partial(_make_notes, *subject, len(self._notes), clock)
                    self._notes += await jobs.run(MAKE_NOTES, job)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        return None


@lru_cache(maxsize=4)
def _decisions(record: Record, deal: int, seat: int) -> list[Decision]:
    """List a seat's decisions. The worker caches them, so as not to replay the deal each batch."""
    return list(decisions(record.match_up_to(deal), deal, seat))


def _count(record: Record, deal: int, seat: int) -> int:
    return len(_decisions(record, deal, seat))


def _make_notes(
    record: Record, deal: int, seat: int, first: int, clock: Clock
) -> list[_SerializedNote]:
    """Make notes from decision `first` on, until the batch has used up its processor time."""
    remaining = _decisions(record, deal, seat)[first:]
    notes, deadline = [], clock.cpu_time() + _BATCH_CPU_SECONDS
    for decision in remaining:
        notes.append(_make_note(decision))
        if clock.cpu_time() > deadline:
            break
    return notes


def _make_note(decision: Decision) -> _SerializedNote:
    note, view = judge(decision), decision.view
    fields = {
        "move": note.move,
        "played": _with_reason(note.played, note.played_reason),
        "best": None if note.best == note.played else _with_reason(note.best, note.reason),
        "value": float(note.value),
        "loss": float(note.loss),
        "is_mistake": bool(note.is_mistake),
        "decimals": decimals_for(view),
    }
    short_view = replace(view, history=(), legal_actions=())
    return _SerializedNote(replace(note, view=short_view, _evaluation=Evaluation((), ())), fields)


def _with_reason(action: Action, reason: Reason) -> dict[str, Any]:
    return {"action": action.text, "reason": to_plain(reason.points)}
