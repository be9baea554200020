"""The jobs that play a record's deal again: as steps to watch, or as a new table to play on."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from chaguan.bots import LEVELS
from chaguan.bots.warming import KERNEL_LEVEL
from chaguan.core.deal import Deal
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import to_plain
from chaguan.core.game import with_hands_open
from chaguan.core.match import Match
from chaguan.core.record import read_deal
from chaguan.core.replay import match_at_each_move
from chaguan.core.spec import KernelUse
from chaguan.core.text import read_number
from chaguan.core.view import View
from chaguan.games import open_match
from chaguan.service.context import Entry
from chaguan.service.json_writer import as_json
from chaguan.service.kernels import Kernels
from chaguan.service.review.records import MAX_MOVES, CheckedRecord
from chaguan.service.tables.auto_play import STAND_IN_LEVEL
from chaguan.service.tables.entries import Draft, TableSetup
from chaguan.service.tables.log_format import DealtAgain, Played
from chaguan.service.tables.seats import HUMAN
from chaguan.service.tables.state import Table, Timing

MAX_STORED_KB = 512
"""How much of a record a new table may store, which is about a hundred long deals."""


def replay_steps(record: CheckedRecord, deal: int, seat: int, *, hands_open: bool) -> bytes:
    """Return a deal from one seat, step by step, as JSON.

    A view holds the whole history, so a step has only its new events and the fields that changed.
    """
    matches = match_at_each_move(record.match_up_to(deal), deal)
    steps = []
    before: dict[str, Any] = {}
    events_sent = 0
    for moves_made, view in _views_with_new_events(matches, seat, hands_open=hands_open):
        fields = replace(view, history=(), legal_actions=()).json_fields()
        changes = {name: value for name, value in fields.items() if before.get(name, ...) != value}
        events = view.history[events_sent:]
        steps.append({"moves_made": moves_made, "events": events, "changes": changes})
        before, events_sent = fields, len(view.history)
    return as_json({"steps": to_plain(steps)})


def _views_with_new_events(
    matches: list[Match], seat: int, *, hands_open: bool
) -> Iterator[tuple[int, View]]:
    """Yield views by move, skipping moves that tell the seat nothing, such as another's pass."""
    events_seen = -1
    for moves_made, match in enumerate(matches):
        view = match.view(seat)
        if hands_open:
            opened = with_hands_open(match.state, seat)
            view = replace(opened, totals=view.totals, match=view.match)
        if len(view.history) > events_seen or view.is_over:
            events_seen = len(view.history)
            yield moves_made, view


def retry_setup(record: CheckedRecord, seat: int, kernels: Kernels) -> TableSetup:
    """Set up a table for a second try. Other people get stand-ins, as does a level not on offer."""
    match = open_match(record.game, record.options)
    has_master = kernels.offers(KernelUse.MASTER, match.game)
    levels = [level for level in LEVELS if level != KERNEL_LEVEL or has_master]
    kinds = [kind if kind in levels else STAND_IN_LEVEL for kind, _ in record.players]
    kinds[seat] = HUMAN
    return TableSetup(match, kinds, Timing(record.pace))


def retry_table(
    record: CheckedRecord, deal: int, moves_made: int, table_id: str, opening: Sequence[Entry]
) -> Draft:
    """Return a new table that stands where a record's deal stood after so many moves.

    `opening` has the entries that open the table and seat its player.
    """
    *earlier, written = deals = json.loads(record.deals)[:deal]
    if written.get("outdated"):
        raise InvalidInput("review.outdated")
    if len(json.dumps(deals, separators=(",", ":"))) > MAX_STORED_KB * 1024:
        raise InvalidInput("review.too-far-in", limit=MAX_STORED_KB)
    tried = read_deal(written, len(record.players))
    moves_made = read_number(moves_made, "move", 0, min(len(tried.moves) - 1, MAX_MOVES))
    moves = tried.moves[:moves_made]
    log = (
        *opening,
        *(Entry("finished", each) for each in earlier),
        _dealt_again(tried, deal),
        *(Entry("played", Played(seat=seat, action=action, by="record")) for seat, action in moves),
    )
    return Draft(Table.from_log(table_id, log), log)


def _dealt_again(deal: Deal, number: int) -> Entry:
    seed, tiles, throws = deal.luck
    data = DealtAgain(
        deal=number,
        seed=f"{seed:x}",
        tiles=list(tiles),
        throws=list(throws),
        conditions=dict(deal.conditions),
    )
    return Entry("dealt-again", data)
