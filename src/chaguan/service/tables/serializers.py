"""Every way in which a table's state leaves the server, each from one seat's view alone."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import Any, NamedTuple

from chaguan.bots.warming import SITS_IN, SLOW_TO_START
from chaguan.core.action import PASS
from chaguan.core.chance import seed_hash
from chaguan.core.match import all_options, deal_on_the_table, is_between_deals
from chaguan.core.view import View
from chaguan.core.why_not import Question
from chaguan.core.words import say
from chaguan.service.snapshots import as_json
from chaguan.service.tables import take_back
from chaguan.service.tables.auto_play import STAND_IN_LEVEL
from chaguan.service.tables.entries import NEXT, read_action
from chaguan.service.tables.phrases import Said
from chaguan.service.tables.presence import NOBODY_AWAY, Absences
from chaguan.service.tables.seat import HUMAN, Seat
from chaguan.service.tables.state import Table
from chaguan.service.tables.why_not import doubts_of


class Master(Enum):
    """Whether the `master` bot can play. Until it can, `regular` plays its seats."""

    READY = auto()
    WARMING = auto()
    UNAVAILABLE = auto()


class Room(NamedTuple):
    """What there is to know of a table beyond what its log adds up to."""

    absences: Absences = NOBODY_AWAY
    paused: bool = False
    said: Mapping[int, Said] = {}
    due: float | None = None
    """When the table will answer any prompt that is still open, in Unix time."""
    master: Master = Master.READY


def shown_to(table: Table, seat: int | None, room: Room) -> bytes:
    """All that this seat, or a spectator, is sent, as JSON."""
    view = None if table.status == "waiting" else view_for(table, seat)
    game, options = table.match.game, all_options(table.match)
    deal = deal_on_the_table(table.match)
    is_finished = table.match.is_over or is_between_deals(table.match)
    # A hash would promise that nobody knew the luck, or chose it.
    is_sealed = view is not None and view.match is not None and view.match.deal != table.retried
    shown = {
        "id": table.id,
        "status": table.status,
        "paused": room.paused,
        "due": room.due if _is_clock_public(table, room) else None,
        "game": game.name,
        "options": options,
        "in_brief": list(game.rulebook.how_to_play(options)),
        **table.timing._asdict(),
        "hints": table.allows_hints,
        "seat": seat,
        "host": table.host,
        "players": [_player(table, place, room) for place in range(game.num_seats)],
        "view": None if view is None else view.json_fields(),
        "prompt": None if view is None or seat is None else _prompt(table, seat, view, room),
        "take_back": take_back.on_offer(table.seats, table.match, seat),
        "taken_back": len(deal.take_backs),
        "seed_hash": seed_hash(deal.luck.seed) if is_sealed else None,
        "seed": f"{deal.luck.seed:x}" if is_finished else None,
        "rematch": table.rematch,
        "rematch_of": table.rematch_of,
        "retried": table.retried,
    }
    return as_json(shown)


def check(table: Table, seat: int, text: str) -> str:
    """`read_action` by what the seat is shown, in which a forced pass is still to be made."""
    if table.status == "playing" and not table.match.state.is_over:
        return view_for(table, seat).read_action(text).text
    return read_action(table, seat, text)


def doubts(table: Table, seat: int) -> list[Question]:
    if table.status == "waiting":
        return []
    view = replace(view_for(table, seat), totals=None, match=None)
    passed = [state.view(seat) for state in table.seats[seat].passed]
    return doubts_of(table.match.game.rulebook, view, passed)


def record(table: Table) -> dict[str, Any]:
    names = [seat.name or _name_for(place, seat) for place, seat in enumerate(table.seats)]
    return table.match.to_record(players=names)


def view_for(table: Table, seat: int | None) -> View:
    """A seat is not shown that its forced pass has been answered, until play moves on.

    It would see that step only when it was not the last to answer, and so learn that somebody
    else had had something to think about. A held answer likewise looks as if it were the first.
    """
    public = table.last_public
    if seat is not None and public.state.legal_actions(seat) == (PASS,):
        return public.view(seat)
    if table.held is not None and table.held.seat == seat:
        return public.play(*table.held).view(seat)
    return table.match.view(seat)


def _player(table: Table, seat: int, room: Room) -> dict[str, Any]:
    player = table.seats[seat]
    return {
        "kind": player.kind,
        "name": player.name,
        "free": player.is_free,
        "away": seat in room.absences.away,
        "awaited": table.status == "playing" and seat in room.absences.awaited,
        "stand_in": _stand_in(table, seat, room),
        "warming": player.kind == SLOW_TO_START and room.master is Master.WARMING,
        "seat_before": player.seat_before,
        "ready": seat in table.ready,
        "said": room.said.get(seat),
    }


def _stand_in(table: Table, seat: int, room: Room) -> str | None:
    """The level of the bot that plays in the place of the seat's own player."""
    if table.seats[seat].kind == SLOW_TO_START and room.master is not Master.READY:
        return SITS_IN
    is_stood_in = table.status == "playing" and seat in room.absences.stood_in
    return STAND_IN_LEVEL if is_stood_in else None


def _is_clock_public(table: Table, room: Room) -> bool:
    """Whether everybody is shown the clock. It goes by what all have seen, so it hides claims."""
    public = table.last_public
    if is_between_deals(public):
        return True
    if public.state.is_asking_for_claims:
        return table.timing.claim_seconds is not None
    playing = set(table.people) - room.absences.stood_in
    return not playing.isdisjoint(public.state.to_act)


def _prompt(table: Table, seat: int, view: View, room: Room) -> dict[str, Any] | None:
    prompt = {"id": table.seats[seat].prompt_id, "due": room.due}
    if seat in table.not_ready:
        return {**prompt, "actions": [NEXT]}
    if seat in table.to_act and not table.must_pass(seat):
        actions = [action.text for action in view.legal_actions]
        return {**prompt, "actions": actions, **view.guide()}
    return None


def _name_for(place: int, seat: Seat) -> str:
    if seat.kind == HUMAN:
        return say("player", {"number": place + 1})
    return say("bot-with-level", {"seat": place, "level": seat.kind})
