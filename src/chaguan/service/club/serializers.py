"""A sheet as its page is sent it."""

from collections.abc import Iterator, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from chaguan.club.sheet import is_from_paper, kind_label_key, kinds_for
from chaguan.club.sheet_state import SheetState
from chaguan.club.totals import transfers
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.score_sheet import Entry
from chaguan.games import sheet_rules_of
from chaguan.games.mahjong.calculator.counted import is_miscounted, patterns_of
from chaguan.service.club.logs import by_the_clerk
from chaguan.service.club.sheets import Desk
from chaguan.service.snapshots import as_json

# A change wakes every follower of a tournament's sheets, and they need not each pay for it.
_known: WeakKeyDictionary[SheetState, dict[object, bytes]] = WeakKeyDictionary()


async def show_sheet(desk: Desk, token: str | None) -> bytes:
    kept, may_write = desk.kept, desk.may_write(token)
    tournament = desk.holder.tournament_at(desk.place)
    known = _known.setdefault(kept, {})
    key = (desk.sheet_id, tournament, may_write)

    def show_once() -> bytes:
        if key not in known:
            known[key] = _shown(desk.sheet_id, kept, tournament, may_write)
        return known[key]

    return known.get(key) or await by_the_clerk(show_once)


def form_for(game: Game) -> dict[str, Any]:
    tally = sheet_rules_of(game)
    kinds = [
        {
            "name": kind.name,
            "words": kind_label_key(game, kind.name),
            "fields": kind.fields,
            "ends_deal": kind.ends_deal,
        }
        for kind in kinds_for(game)
    ]
    return {
        "seats": game.num_seats,
        "first_fields": tally.first_fields,
        "kinds": kinds,
        "has_calculator": tally.has_calculator,
    }


def _shown(
    sheet_id: str, kept: SheetState, tournament: FrozenDict | None, may_write: bool
) -> bytes:
    sheet, reckoning = kept.sheet, kept.summary
    shown = {
        "id": sheet_id,
        "version": kept.version,
        "seated_at": kept.seated_at,
        "may_write": may_write,
        "tournament": tournament and {"id": sheet_id.partition("-")[0], **tournament},
        "title": sheet.title,
        "game": sheet.game.name,
        "options": sheet.options,
        "players": sheet.players,
        "first": sheet.first,
        **form_for(sheet.game),
        "lines": list(_lines(kept)),
        "opening": reckoning.opening,
        "totals": reckoning.totals,
        "wins": reckoning.wins,
        "deal": reckoning.deal,
        "conditions": reckoning.conditions,
        "left": reckoning.left,
        "unit": reckoning.unit,
        "leaders": reckoning.leaders,
        "is_finished": kept.is_finished,
        "is_over": kept.is_over,
        "transfers": transfers(reckoning.balances),
    }
    return as_json(shown)


def _lines(kept: SheetState) -> Iterator[dict[str, Any]]:
    """A line that is struck has no deal, payments or totals."""
    reckoned = iter(kept.summary.lines)
    game = kept.sheet.game
    for written in kept.lines:
        shown = {**vars(written), "earlier": [_entry(game, entry) for entry in written.earlier]}
        if written.is_struck:
            yield {**shown, "entry": _entry(game, written.entry)}
            continue
        line = next(reckoned)
        is_off = is_miscounted(game, line.entry, line.conditions)
        yield {**shown, **vars(line), "entry": _entry(game, line.entry), "is_miscounted": is_off}


def _entry(game: Game, entry: Entry) -> Mapping[str, Any]:
    """With what a page needs to put Chaguan's part of the note in its reader's language."""
    if is_from_paper(entry):
        return {**entry, "note": "", "is_from_paper": True}
    patterns = patterns_of(game, entry)
    return {**entry, "patterns": patterns} if patterns else entry
