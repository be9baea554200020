"""Whose each seat is at a room's table, given the table and the room as they stand.

A personal link opens its member's seat only once the table's log has that link's number. So when a
keeper gives out a new link, everybody is told of it before it shows a hand.
"""

from collections.abc import Sequence, Set
from typing import NamedTuple

from chaguan.club.room.state import Member, Room
from chaguan.core.errors import Refusal
from chaguan.service.context import Entry
from chaguan.service.membership.callers import Caller
from chaguan.service.membership.live_room import LiveRoom
from chaguan.service.tables import entries, hand_overs
from chaguan.service.tables.seats import NO_OWN_TOKEN
from chaguan.service.tables.state import Table

STALE_SEAT_HOURS = 6
"""Somebody who sat down at a waiting table so long ago, and is away, is no longer counted on."""


class Visitor(NamedTuple):
    """Whoever has been let in to a table."""

    seat: int | None = None
    """None for a spectator."""
    caller: Caller | None = None
    """None outside a room. The holder of a seat's own token is no member, like a watcher."""


def admit(table: Table, live_room: LiveRoom, token: str | None) -> Visitor:
    """Let in the room's members and watchers, and a device to which a seat was handed."""
    room = live_room.state
    if token is not None and not room.is_deleted:
        table.check_not_handed_over(token)
        seat = table.seat_holding(token)
        if seat is not None and _has_known_link(table, room, seat):
            return Visitor(seat, Caller(live_room.id, room, None))
    caller = live_room.admit(token)
    seat = own_seat(table, caller)
    if seat is None or table.status == "over":
        return Visitor(seat, caller)
    opens = _has_known_link(table, room, seat) and not _is_on_another_device(table, seat)
    return Visitor(seat if opens else None, caller)


def why_no_seat(table: Table, caller: Caller) -> Refusal:
    """Return the refusal for a spectator who asks what only a player may."""
    if caller.member is None:
        return Refusal("room.watching-only")
    if (seat := own_seat(table, caller)) is not None:
        return Refusal("server.seat-handed-over", seat=seat)
    return Refusal("room.not-seated")


def own_seat(table: Table, caller: Caller) -> int | None:
    """Return a member's seat, even if it has been handed to another device."""
    return None if caller.member is None else _seat_of(table, caller.room, caller.member)


def names(table: Table, caller: Caller | None) -> tuple[str | None, ...]:
    """Return each seat's name. A member's is what the room calls them now."""
    if caller is None:
        return tuple(seat.name for seat in table.seats)
    return tuple(None if each is None else each.name for each in _people(table, caller.room))


def gone_seats(table: Table, room: Room) -> frozenset[int]:
    """Return the seats to which nobody can come back, since their members have left the room."""
    return frozenset(
        seat
        for seat, person in enumerate(_people(table, room))
        if person is not None and not (person.is_present and _seat_of(table, room, person) == seat)
    )


def catch_up(table: Table, room: Room) -> list[Entry]:
    """Return the entries that tell a table of new links, and free the seats of those who left."""
    if table.status == "over":
        return []
    gone = gone_seats(table, room)
    relinked = [
        hand_overs.handed_over(table, seat, None, NO_OWN_TOKEN, person.link)
        for seat, person in enumerate(_people(table, room))
        if person and person.token_hash and seat not in gone and _link(table, seat) != person.link
    ]
    freed = map(entries.vacated, sorted(gone)) if table.status == "waiting" else ()
    return [*freed, *relinked[: hand_overs.hand_overs_left(table)]]


def free_stale_seats(table: Table, away: Set[int], now: float) -> list[Entry]:
    """Free the seats left from another day, or bots would play, and lose, for their people."""
    if table.status != "waiting":
        return []
    return [
        entries.vacated(number)
        for number, seat in enumerate(table.seats)
        if number in away and seat.sitter and now - seat.sitter.since > STALE_SEAT_HOURS * 3600
    ]


def sit(table: Table, caller: Caller, now: float, before: int | None = None) -> Sequence[Entry]:
    """Seat a member, who has one seat at most. One that was handed over is taken back."""
    member, seat = caller.as_member(), own_seat(table, caller)
    if seat is None:
        return entries.seat_member(table, entries.free_seat(table, before), member, now, before)
    is_theirs = _link(table, seat) == member.link and not _is_on_another_device(table, seat)
    if is_theirs or table.status == "over":
        return []
    hand_overs.check_limit(table)
    return [hand_overs.handed_over(table, seat, seat, NO_OWN_TOKEN, member.link)]


def _people(table: Table, room: Room) -> list[Member | None]:
    return [room.person(seat.sitter.member) if seat.sitter else None for seat in table.seats]


def _link(table: Table, seat: int) -> int | None:
    sitter = table.seats[seat].sitter
    return sitter.link if sitter else None


def _seat_of(table: Table, room: Room, member: Member) -> int | None:
    """Return a member's seat. Of two that a merge has made theirs, it is the one of their link."""
    seats = [seat for seat, person in enumerate(_people(table, room)) if person == member]
    return max(seats, key=lambda seat: _link(table, seat) == member.link, default=None)


def _has_known_link(table: Table, room: Room, seat: int) -> bool:
    """Say whether a seat's member is in the room, and has the link that the table knows of."""
    person = _people(table, room)[seat]
    return person is not None and person.is_present and person.link == _link(table, seat)


def _is_on_another_device(table: Table, seat: int) -> bool:
    return table.seats[seat].token_hash != NO_OWN_TOKEN
