"""“Try again from here”: the log of a new table that stands where a record's deal once stood."""

import json
from collections.abc import Sequence

from chaguan.bots import LEVELS
from chaguan.core.deal import Deal
from chaguan.core.errors import InvalidInput
from chaguan.core.record import read_deal
from chaguan.core.text import read_number
from chaguan.games import open_match
from chaguan.server.storage import Entry
from chaguan.service.review.records import MAX_MOVES, Record
from chaguan.service.tables.auto_play import STAND_IN_LEVEL
from chaguan.service.tables.entries import Draft, TableSetup
from chaguan.service.tables.seat import HUMAN
from chaguan.service.tables.state import Table
from chaguan.service.tables.timing import Timing

MAX_STORED_KB = 512
"""Of the record, up to the deal that is tried again. That is about a hundred deals of mahjong."""


def plan_for(record: Record, seat: int) -> TableSetup:
    """Each bot keeps its level, and a stand-in takes each other person's place."""
    kinds = [kind if kind in LEVELS else STAND_IN_LEVEL for kind, _ in record.players]
    kinds[seat] = HUMAN
    return TableSetup(open_match(record.game, record.options), kinds, Timing(record.pace))


def set_out(
    record: Record, deal: int, moves_made: int, table_id: str, opening: Sequence[Entry]
) -> Draft:
    """`opening` opens the table and seats its player. This is as much work as loading it again."""
    *earlier, written = deals = json.loads(record.deals)[:deal]
    if written.get("outdated"):
        raise InvalidInput("review.outdated")
    if len(json.dumps(deals, separators=(",", ":"))) > MAX_STORED_KB * 1024:
        raise InvalidInput("review.too-far-in", limit=MAX_STORED_KB)
    tried = read_deal(written, len(record.players))
    moves_made = read_number(moves_made, "move", 0, min(len(tried.moves) - 1, MAX_MOVES))
    log = (
        *opening,
        *(Entry("finished", each) for each in earlier),
        _dealt_again(tried, deal),
        *(Entry("played", {**move._asdict(), "by": "record"}) for move in tried.moves[:moves_made]),
    )
    return Draft(Table.from_log(table_id, log), log)


def _dealt_again(deal: Deal, number: int) -> Entry:
    seed, tiles, throws = deal.luck
    luck = {"seed": f"{seed:x}", "tiles": list(tiles), "throws": list(throws)}
    return Entry("dealt-again", {"deal": number, **luck, "conditions": dict(deal.conditions)})
