"""Who is asking, in a room: a keeper, a member or a watcher. Anybody else is refused."""

from typing import NamedTuple

from chaguan.club.room.state import Member, Room
from chaguan.core.errors import Refusal
from chaguan.service.tokens import hashed


class Caller(NamedTuple):
    """Somebody whom the room has admitted, and the room as it was then."""

    room_id: str
    room: Room
    member: Member | None
    """None for a watcher."""

    @property
    def is_keeper(self) -> bool:
        return self.member is not None and self.member.role == "keeper"

    def is_among(self, *member_ids: int | None) -> bool:
        """Say whether the caller is any of these members, or one of them was merged into them."""
        people = (self.room.person(number) for number in member_ids if number is not None)
        return self.member is not None and self.member.id in {person.id for person in people}

    def as_member(self) -> Member:
        """Return the member, or refuse a watcher."""
        if self.member is None:
            raise Refusal("room.watching-only")
        return self.member

    def as_keeper(self) -> Member:
        """Return the member, or refuse anybody but a keeper."""
        member = self.as_member()
        if not self.is_keeper:
            raise Refusal("room.keepers-only")
        return member


def admit(room_id: str, room: Room, token: str | None) -> Caller:
    """Return whoever holds a member's token or the secret for watching, and refuse all others.

    A refusal names the room, so that a page can try the token that it has for it.
    """
    if room.is_deleted:
        raise Refusal("room.missing")
    if token is None:
        raise Refusal("room.members-only", room=room_id)
    token_hash = hashed(token)
    member = room.by_token_hash.get(token_hash)
    if member is None and token_hash not in room.links["watch"].hashes:
        raise Refusal("room.bad-link", room=room_id)
    return Caller(room_id, room, member)
