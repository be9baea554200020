"""Handing an absent player's seat to a new device, as entries for a table's log.

A player makes a link, and the first device to use it gets a token of its own. So whoever made the
link cannot go on looking at that hand, and a link that is never used changes nothing.
"""

from collections.abc import Set

from chaguan.core.errors import Refusal
from chaguan.core.record import MAX_HAND_OVERS
from chaguan.service.context import Entry
from chaguan.service.tables.log_format import HandedOver, SeatOffered
from chaguan.service.tables.state import Table
from chaguan.service.tokens import derived, hashed, matches, random_id


def offer(table: Table, by: int, token: str, seat: int, away: Set[int]) -> tuple[str, list[Entry]]:
    """Return the secret of a link that hands over a seat. Asking again gives the same one.

    `by` and `token` are the caller's. The host may ask, or anybody if the seat is the host's.
    """
    if table.host not in (by, seat):
        raise Refusal("server.cannot-hand-over")
    _check_can_be_handed_over(table, seat, away)
    for standing in table.offers:
        invite = derived(token, standing.salt)
        if standing.seat == seat and matches(invite, standing.invite_hash):
            return invite, []
    salt = random_id()
    invite = derived(token, salt)
    offered = SeatOffered(seat=seat, by=by, salt=salt, invite_hash=hashed(invite))
    return invite, [Entry("seat-offered", offered)]


def take_over(table: Table, invite: str, token: str, away: Set[int], gone: Set[int]) -> Entry:
    """Give `token` the seat that a link hands over. `gone` is the seats that are nobody's now."""
    for seat, by, _, invite_hash in table.offers:
        if matches(invite, invite_hash) and gone.isdisjoint((seat, by)):
            _check_can_be_handed_over(table, seat, away)
            sitter = table.seats[seat].sitter
            return handed_over(table, seat, by, hashed(token), sitter.link if sitter else None)
    raise Refusal("server.bad-hand-over")


def handed_over(
    table: Table, seat: int, by: int | None, token_hash: str, link: int | None
) -> Entry:
    """Return the entry after which a seat is opened by that token, or by that personal link."""
    deal = table.deals_played + 1
    data = HandedOver(seat=seat, by=by, deal=deal, token_hash=token_hash, link=link)
    return Entry("handed-over", data)


def hand_overs_left(table: Table) -> int:
    return MAX_HAND_OVERS - len(table.hand_overs)


def check_limit(table: Table) -> None:
    if hand_overs_left(table) <= 0:
        raise Refusal("server.hand-over-limit", limit=MAX_HAND_OVERS)


def _check_can_be_handed_over(table: Table, seat: int, away: Set[int]) -> None:
    if table.status != "playing":
        raise Refusal("server.not-in-play")
    if seat not in away:
        raise Refusal("server.seat-not-away")
    check_limit(table)
