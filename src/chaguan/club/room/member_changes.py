"""Checking the changes to a room's members, and making them as `Room.after` takes them.

Who may ask for each is the service's to check. A change that has been made already gives none.
"""

from collections.abc import Sequence

from chaguan.club.room.state import Change, Member, Role, Room
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.text import name_key, quote, read_player_name

MAX_MEMBERS = 1000
"""Guests count too."""
MAX_MEMBERS_EVER = 5000

_ROLES: tuple[Role, ...] = ("guest", "member", "keeper")


def new_member(room: Room, name: str, role: Role, token_hash: str | None = None) -> Change:
    _check_size(room, 1)
    return _addition(len(room.members) + 1, _read_free_name(room, name), role, token_hash)


def new_guests(room: Room, names: Sequence[str]) -> list[Change]:
    """Add a guest for each of these checked names that nobody in the room has."""
    unknown = {name_key(name): name for name in names if room.named(name) is None}
    if unknown:
        _check_size(room, len(unknown))
    numbered = enumerate(unknown.values(), len(room.members) + 1)
    return [_addition(number, _read_free_name(room, name), "guest") for number, name in numbered]


def rename(room: Room, member_id: int, name: str) -> list[Change]:
    member = _present(room, member_id)
    name = _read_free_name(room, name, own=member)
    return [] if name == member.name else [{"do": "rename", "member": member.id, "name": name}]


def set_role(room: Room, member_id: int, role: Role) -> list[Change]:
    member = _present(room, member_id)
    if role == member.role:
        return []
    if role == "keeper" and member.token_hash is None:
        raise Refusal("room.keeper-needs-link", name=member.name)
    _check_another_keeper(room, member)
    return [{"do": "set-role", "member": member.id, "role": role}]


def new_link(room: Room, member_id: int, token_hash: str) -> Change:
    return {"do": "new-link", "member": _present(room, member_id).id, "token_hash": token_hash}


def merge(room: Room, member_id: int, into_id: int, by: Member) -> list[Change]:
    """Make one person of two, under the name of `into_id`, and with the higher of their roles.

    One link goes on working: the asking keeper's own, or else the one that was given later.
    """
    member, into = room.member(member_id), _present(room, into_id)
    if member.merged_into == into.id:
        return []
    if member.id == into.id or member.merged_into is not None:
        raise Refusal("room.no-member")
    if member.is_nameless:
        raise Refusal("room.name-was-taken-off")
    pair = (member, into)
    holder = max(pair, key=lambda each: (each.id == by.id, bool(each.token_hash), each.link))
    role = max(member.role, into.role, key=_ROLES.index)
    merging = {"member": member.id, "into": into.id, "link_of": holder.id, "role": role}
    return [{"do": "merge", **merging}]


def unmerge(room: Room, member_id: int) -> list[Change]:
    """Undo a merge. The member comes back with their earlier results, and with no link."""
    member = room.member(member_id)
    if member.merged_into is None:
        return []
    if member.is_nameless:
        raise Refusal("room.name-was-taken-off")
    if not member.has_gone:
        _read_free_name(room, member.name)
    return [{"do": "unmerge", "member": member.id}]


def remove(room: Room, member_id: int, by: Member, *, takes_name_off: bool) -> list[Change]:
    """Let a member leave, or remove one. The name of one who has gone may be taken off later.

    Somebody who is removed may know the links for joining and watching, so those are withdrawn.
    """
    member = room.person(member_id)
    if member.is_nameless or (member.has_gone and not takes_name_off):
        return []
    _check_another_keeper(room, member)
    withdraws = member.token_hash is not None and member.id != by.id
    details = {"takes_name_off": takes_name_off, "withdraws_links": withdraws}
    return [{"do": "remove", "member": member.id, **details}]


def _addition(number: int, name: str, role: Role, token_hash: str | None = None) -> Change:
    details = {"member": number, "name": name, "role": role, "token_hash": token_hash}
    return {"do": "add-member", **details}


def _present(room: Room, member_id: int) -> Member:
    member = room.member(member_id)
    if not member.is_present:
        raise Refusal("room.no-member")
    return member


def _read_free_name(room: Room, typed: str, own: Member | None = None) -> str:
    name = read_player_name(typed)
    # It would be taken for somebody whose name was taken off, and clash with them on a sheet.
    # The key of "№12" is "no12".
    if name_key(name).startswith("no") and name_key(name)[2:].isdecimal():
        raise InvalidInput("room.name-is-a-number", name=quote(name))
    if room.named(name) not in (None, own):
        raise Refusal("room.name-taken", name=quote(name))
    return name


def _check_size(room: Room, more: int) -> None:
    if len(room.present) + more > MAX_MEMBERS:
        raise Refusal("room.too-many-members", limit=MAX_MEMBERS)
    if len(room.members) + more > MAX_MEMBERS_EVER:
        raise Refusal("room.too-many-members-ever", limit=MAX_MEMBERS_EVER)


def _check_another_keeper(room: Room, member: Member) -> None:
    """Refuse a change to the only keeper, after which nobody could look after the room."""
    if [each for each in room.present if each.role == "keeper"] == [member]:
        raise Refusal("room.last-keeper")
