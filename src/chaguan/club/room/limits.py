"""How many changes a room takes. No member can use them up quickly, or so lock a keeper out."""

from collections.abc import Sequence

from chaguan.club.room.state import Change, Room
from chaguan.core.errors import Refusal

MAX_CHANGES = 20_000
RESERVED_CHANGES = 5000
"""Past the limit, a keeper can still make so many changes to links and roles."""
MAX_MEMBERS_CHANGES_A_DAY = 1000
"""For all who are not keepers together, since whoever has the invitation can join many times."""

# Each undoes something that was counted, and a full room must still let people go.
_ALWAYS_ALLOWED = frozenset({"remove", "withdraw-link", "names-erased", "delete"})
_LINKS_AND_ROLES = frozenset({"new-link", "share-link", "set-role"})


def check_limits(after: Room, changes: Sequence[Change], *, is_by_keeper: bool) -> None:
    """Refuse the changes that have led to `after`, if they are too many."""
    verbs = {change["do"] for change in changes} - _ALWAYS_ALLOWED
    if not verbs:
        return
    reserve = RESERVED_CHANGES if is_by_keeper and verbs <= _LINKS_AND_ROLES else 0
    if after.version > MAX_CHANGES + reserve:
        raise Refusal("room.too-many-changes", limit=MAX_CHANGES)
    if not is_by_keeper and after.members_changes.times > MAX_MEMBERS_CHANGES_A_DAY:
        raise Refusal("room.too-many-changes-today", limit=MAX_MEMBERS_CHANGES_A_DAY)
