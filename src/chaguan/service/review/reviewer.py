"""Reviews under way. One moves on only while a page asks after it, so none outlives its reader."""

import asyncio
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from chaguan.coach.reviews import marked
from chaguan.core.errors import Refusal
from chaguan.server.executors import BackRoom
from chaguan.service.review.cache import Shelf
from chaguan.service.review.notes import Judged, count_decisions, judge_some
from chaguan.service.review.records import DEAL_SECONDS, Record

NOTES_KEPT = 4000
# On a fresh install, the first judgement of each game compiles its kernels.
_JUDGING_SECONDS = 300
_ANSWER_SECONDS = 2.0


class Subject(NamedTuple):
    """A finished deal never changes, though its table's record grows."""

    source: str
    deal: int
    seat: int


@dataclass
class Review:
    total: int | None = None
    judged: list[Judged] = field(default_factory=list)
    turn: asyncio.Task[Refusal | None] | None = None

    @property
    def is_done(self) -> bool:
        return len(self.judged) == self.total

    def shown(self) -> dict[str, Any]:
        mistakes = marked([each.note for each in self.judged])
        return {
            "total": self.total,
            "notes": [each.shown for each in self.judged],
            "marked": [note.move for note in mistakes] if self.is_done else None,
        }


class Reviewer:
    def __init__(self) -> None:
        self._room = BackRoom()
        self._reviews = Shelf[Review](NOTES_KEPT, lambda review: 1 + (review.total or 0))

    async def progress(
        self, subject: Subject, record: Record, address: str | None
    ) -> dict[str, Any]:
        """Give the review one more turn, and say how far it is. A slow turn is not waited for."""
        review = self._reviews.get(subject) or Review()
        self._reviews.put(subject, review)
        if review.is_done:
            return review.shown()
        turn = review.turn or asyncio.create_task(self._turn(review, subject, record, address))
        review.turn = turn
        await asyncio.wait([turn], timeout=_ANSWER_SECONDS)
        if turn.done():
            if review.turn is turn:
                review.turn = None
            if refusal := turn.result():
                raise refusal
        return review.shown()

    def close(self) -> None:
        self._room.close()

    async def _turn(
        self, review: Review, subject: Subject, record: Record, address: str | None
    ) -> Refusal | None:
        """A refusal is given back and not raised, for its caller may have gone."""
        _, deal, seat = subject
        try:
            with self._room.place_in_line(address):
                if review.total is None:
                    count = partial(count_decisions, record, deal, seat)
                    review.total = await self._room.run(count, DEAL_SECONDS)
                else:
                    judge = partial(judge_some, record, deal, seat, len(review.judged))
                    review.judged += await self._room.run(judge, _JUDGING_SECONDS)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        return None
