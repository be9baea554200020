"""Hints and helps at a table, each worked out from the view that the seat is shown."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from chaguan.coach.hints import helps, hint, quick_hint
from chaguan.coach.reasons import Reason
from chaguan.core.action import PASS, Action
from chaguan.core.coach import BEYOND_NOISE
from chaguan.core.errors import Refusal
from chaguan.core.frozen import to_plain
from chaguan.core.spec import KernelUse
from chaguan.core.view import View
from chaguan.service.jobs import JobKind, Jobs
from chaguan.service.kernels import Kernels
from chaguan.service.tables.auto_play import BOTS
from chaguan.service.tables.messages import Advice, Advised
from chaguan.service.tables.serializers import view_for
from chaguan.service.tables.state import Table

MAX_HINTS = 3
MOST_TIMES_TOO_SLOW = 3
"""After so many hints in a row have run out of time, a table stops trying to rank them."""

# Only one hint at a time waits among the bots, so a bot that comes later is next.
HINTS = JobKind(
    "hints",
    borrows_from=BOTS,
    max_pending=12,
    max_pending_per_caller=2,
    busy_code="server.coach-busy",
)
# A help takes a moment, and should not have to wait for hints.
HELPS = replace(HINTS, name="helps", max_pending=100)


class _LatestHints(NamedTuple):
    prompt_id: int
    is_warm: bool
    advice: asyncio.Task[Advice]


class TableCoach:
    """One table's hints and helps. It remembers each seat's latest hints, finished or not."""

    def __init__(self, jobs: Jobs, kernels: Kernels) -> None:
        self._jobs = jobs
        self._kernels = kernels
        self._times_too_slow = 0
        self._latest: dict[int, _LatestHints] = {}

    async def hints(self, table: Table, seat: int) -> Advice:
        """Return the best few answers to the seat's prompt, the best first."""
        if not table.allows_hints:
            raise Refusal("server.no-hints")
        view = _view_in_play(table, seat)
        is_offered = self._kernels.offers(KernelUse.COACH, table.match.game)
        can_rank = is_offered and self._times_too_slow < MOST_TIMES_TOO_SLOW
        # The table answers a forced pass itself, at a moment that the prompt's id would give away.
        if view is None or view.legal_actions in ((), (PASS,)):
            return Advice(prompt=None, is_first_thought=False, can_rank=can_rank, hints=[])
        try:
            is_warm = can_rank and self._start_warming(view.game)
        except Refusal:
            can_rank = is_warm = False

        prompt_id, caller = table.seats[seat].prompt_id, (table.id, seat)
        latest = self._latest.get(seat)
        if latest is None or (latest.prompt_id, latest.is_warm) != (prompt_id, is_warm):
            kind = replace(HINTS, process=self._kernels.hint_limits) if is_warm else HINTS
            task = self._jobs.submit(kind, caller, advise, view, prompt_id, is_warm=is_warm)
            if is_warm:
                task.add_done_callback(self._count_if_too_slow)
            latest = self._latest[seat] = _LatestHints(prompt_id, is_warm, task)
        try:
            advice = await asyncio.shield(latest.advice)
        except Refusal:
            # Only a job with `hint_limits` is refused once it has a place.
            advice = await self._jobs.submit(HINTS, caller, advise, view, prompt_id, is_warm=False)
            can_rank = False
        return advice.model_copy(update={"can_rank": can_rank})

    async def helps(
        self, table: Table, seat: int, names: Sequence[str], so_far: str
    ) -> dict[str, Any]:
        """Return the helps of those names, and say which position they were counted for."""
        view = _view_in_play(table, seat)
        if view is None or view.match is None:
            return {"deal": None, "events": None, "helps": {}}
        counted = await self._jobs.submit(HELPS, (table.id, seat), helps, view, names, so_far)
        return {"deal": view.match.deal, "events": len(view.history), "helps": counted}

    def _start_warming(self, game: str) -> bool:
        """Have the game's kernels made ready, and say whether they are."""
        self._jobs.warmer.start(game)
        return self._jobs.warmer.is_ready(game) and self._kernels.try_to_load(game)

    def _count_if_too_slow(self, ranking: asyncio.Task[Advice]) -> None:
        is_too_slow = not ranking.cancelled() and isinstance(ranking.exception(), Refusal)
        self._times_too_slow = self._times_too_slow + 1 if is_too_slow else 0


def advise(view: View, prompt_id: int, *, is_warm: bool) -> Advice:
    """Rank the best few actions. Until the kernels are warm, give one sound action, unranked."""
    if not is_warm:
        only = _advised(*quick_hint(view), None, is_as_good=True)
        return Advice(prompt=prompt_id, is_first_thought=True, hints=[only])
    best_few = hint(view)[:MAX_HINTS]
    best = best_few[0].value
    hints = [
        _advised(
            each.action,
            each.reason,
            each.value,
            is_as_good=best - each.value <= BEYOND_NOISE * each.noise,
        )
        for each in best_few
    ]
    return Advice(prompt=prompt_id, is_first_thought=False, hints=hints)


def _advised(action: Action, reason: Reason, value: float | None, *, is_as_good: bool) -> Advised:
    return Advised(
        action=action.text,
        value=value,
        is_as_good=is_as_good,
        reason=str(reason),
        points=to_plain(reason.points),
    )


def _view_in_play(table: Table, seat: int) -> View | None:
    if table.free_seats:
        return None
    view = view_for(table, seat)
    return None if view.is_over else view
