"""The moves that a table makes itself: for bots, forced passes, and people who are away or late."""

import time
from collections.abc import Set

from chaguan.bots import bot
from chaguan.bots.warming import SITS_IN, SLOW_TO_START
from chaguan.core.action import PASS, WIN, Action
from chaguan.server.storage import Entry
from chaguan.service.tables.entries import Draft, dealing_next
from chaguan.service.tables.seat import HUMAN
from chaguan.service.tables.state import Table

STAND_IN_LEVEL = "regular"
# With no pauses, moves are stored and shown together, but none is kept back for longer than this.
_RUN_SECONDS = 0.05


def has_a_move(table: Table, away: Set[int]) -> bool:
    """Whether the table can go on without waiting for anybody."""
    if table.has_claim_window_open:
        return False
    return can_deal(table, away) or bool(_not_waited_for(table, away))


def can_deal(table: Table, away: Set[int]) -> bool:
    return bool(table.ready) and away >= set(table.not_ready)


def needs_a_bot(table: Table, away: Set[int], *, is_late: bool) -> bool:
    """By who sits here, and not by what they hold, so that no delay depends on a hidden tile."""
    return is_late or bool(away) or len(table.people) < len(table.seats)


def moved_on(table: Table, away: Set[int], *, is_late: bool, is_warm: bool = False) -> Draft:
    """The table's next moves. Once time is up, those are everybody's.

    `is_warm` says that `master` can play without a wait for its kernels.
    """
    draft = _round(Draft(table), away, is_late=is_late, is_warm=is_warm)
    if table.timing.pace == "instant":
        until = time.monotonic() + _RUN_SECONDS
        while has_a_move(draft.table, away) and time.monotonic() < until:
            draft = _round(draft, away, is_late=False, is_warm=is_warm)
    return draft


def _round(draft: Draft, away: Set[int], *, is_late: bool, is_warm: bool) -> Draft:
    table = draft.table
    if table.held is not None:
        return draft.then([Entry("released", table.held._asdict())])
    if table.ready:
        return draft.then(dealing_next(table))
    seats = table.to_act if is_late else _not_waited_for(table, away)
    return draft.then([_move(table, seat, away, is_warm=is_warm) for seat in seats])


def _not_waited_for(table: Table, away: Set[int]) -> list[int]:
    return [
        seat
        for seat in table.to_act
        if table.seats[seat].kind != HUMAN or seat in away or table.must_pass(seat)
    ]


def _move(table: Table, seat: int, away: Set[int], *, is_warm: bool) -> Entry:
    kind = table.seats[seat].kind
    if table.must_pass(seat):
        return _played(seat, PASS)
    if kind == SLOW_TO_START and not is_warm:
        return _played(seat, _choice_of(SITS_IN, table, seat), by=SITS_IN)
    if kind != HUMAN:
        return _played(seat, _choice_of(kind, table, seat))

    by = "stand-in" if seat in away else "timer"
    if WIN in table.match.state.legal_actions(seat):
        return _played(seat, WIN, by=by)
    # Somebody who lets a discard go by does not expect to find it claimed.
    if by == "timer" and table.match.state.is_asking_for_claims:
        return _played(seat, PASS, by=by)
    return _played(seat, _choice_of(STAND_IN_LEVEL, table, seat), by=by)


def _choice_of(level: str, table: Table, seat: int) -> Action:
    return bot(level, table.seats[seat].bot_seed).choose(table.match.view(seat))


def _played(seat: int, action: Action, **noted: str) -> Entry:
    return Entry("played", {"seat": seat, "action": action.text, **noted})
