"""A room's members, rules and seasons, and how each stored change alters them.

A change is checked before it is stored, and not again here, so that a stored log always loads.
Members, sets of rules, seasons and payments are each numbered from 1, and no number is used twice.
"""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from chaguan.core.errors import Refusal
from chaguan.core.frozen import put, replace
from chaguan.core.text import name_key

Change = Mapping[str, Any]
"""What to `do`, with its details. A stored one has its Unix time as `at`, and its maker as `by`."""

Role = Literal["keeper", "member", "guest"]
"""A guest is a name that was written on a sheet, and is nobody's yet."""
SharedLink = Literal["join", "watch"]

_SECONDS_IN_A_DAY = 24 * 3600


class Member(NamedTuple):
    """One person, past or present."""

    id: int
    name: str
    role: Role = "member"
    token_hash: str | None = None
    """None for somebody who has no personal link."""
    link: int = 0
    """The version at which the link was given. It stays if members renew their own."""
    has_gone: bool = False
    """Whether they have left, or were removed."""
    is_nameless: bool = False
    merged_into: int | None = None

    @property
    def is_present(self) -> bool:
        return not self.has_gone and self.merged_into is None


class Preset(NamedTuple):
    """A named set of rules. `table` has the fields of a request for a new table."""

    id: int
    name: str
    table: Mapping[str, Any]


class League(NamedTuple):
    """How a season's league table ranks its players."""

    by: Literal["total", "average", "best"] = "total"
    best: int = 5
    """How many of each player's matches count, by `best`."""
    minimum: int = 1
    """How many matches a player needs for a rank, by `average`."""


class MadePayment(NamedTuple):
    """Money that changed hands between two members, as somebody has marked it."""

    id: int
    payer: int
    payee: int
    amount: Decimal
    at: float
    by: int


class Season(NamedTuple):
    """A stretch of time. It ends when the next one starts, and has no name unless given one."""

    number: int
    name: str
    started_at: float
    league: League = League()
    payments: tuple[MadePayment, ...] = ()


class LinkKeys(NamedTuple):
    """The hashes of the secrets that open a shared link. Each keeper has a secret of their own."""

    hashes: frozenset[str] = frozenset()
    withdrawals: int = 0

    def withdrawn(self) -> "LinkKeys":
        return LinkKeys(withdrawals=self.withdrawals + 1)


class DayCount(NamedTuple):
    """How many times something has happened on one day, which is counted in UTC from 1970."""

    day: int = 0
    times: int = 0

    def with_one_at(self, time: float) -> "DayCount":
        day = int(time // _SECONDS_IN_A_DAY)
        return DayCount(day, self.times + 1 if day == self.day else 1)


@dataclass(frozen=True, eq=False)
class Room:
    """A room as it stands. It is immutable: `after` returns the next."""

    name: str
    seasons: tuple[Season, ...]
    members: tuple[Member, ...] = ()
    presets: tuple[Preset, ...] = ()
    """The usual one comes first."""
    links: Mapping[str, LinkKeys] = field(
        default_factory=lambda: {"join": LinkKeys(), "watch": LinkKeys()}
    )
    version: int = 0
    """How many changes it has had. A new set of rules or payment takes this as its number."""
    names_to_erase: frozenset[int] = frozenset()
    """The members whose names may still be in the room's logs."""
    is_deleted: bool = False
    """Whether a keeper has deleted it, though its logs are not all gone yet."""
    members_changes: DayCount = field(default_factory=DayCount)
    """The changes that were not a keeper's, on the last day that had any."""

    @classmethod
    def opened(cls, opening: Change) -> Self:
        """Return a room that has no member yet."""
        return cls(opening["title"], (Season(1, "", opening["at"]),))

    @cached_property
    def present(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.is_present)

    @cached_property
    def by_token_hash(self) -> Mapping[str, Member]:
        return {member.token_hash: member for member in self.present if member.token_hash}

    @cached_property
    def merged(self) -> Mapping[int, int]:
        """For each member who was merged into another, the one that their results now go to."""
        into = {each.id: each.merged_into for each in self.members if each.merged_into}
        # Each pass halves every chain of merges.
        while not into.keys().isdisjoint(into.values()):
            into = {member_id: into.get(to, to) for member_id, to in into.items()}
        return into

    def same_person(self, member_id: int) -> frozenset[int]:
        """Return a member's number, with those of all who were merged into them."""
        return frozenset({member_id, *(old for old, to in self.merged.items() if to == member_id)})

    def member(self, member_id: int) -> Member:
        """Return a member, past or present, or refuse a number that nobody has."""
        if not 1 <= member_id <= len(self.members):
            raise Refusal("room.no-member")
        return self.members[member_id - 1]

    def person(self, member_id: int) -> Member:
        """Return the member whom a number now stands for, after any merges."""
        return self.member(self.merged.get(member_id, member_id))

    def named(self, name: str) -> Member | None:
        """Return whoever in the room has that name, in any case or width."""
        return self._by_name.get(name_key(name))

    def preset(self, preset_id: int) -> Preset:
        for preset in self.presets:
            if preset.id == preset_id:
                return preset
        raise Refusal("room.no-rules")

    def season(self, number: int) -> Season:
        if not 1 <= number <= len(self.seasons):
            raise Refusal("room.no-season")
        return self.seasons[number - 1]

    def season_at(self, time: float) -> int:
        """Return the number of the season that a time is in. The first has all earlier times."""
        return max(bisect_right(self.seasons, time, key=lambda season: season.started_at), 1)

    def is_closed_at(self, time: float | None) -> bool:
        """Say whether a match that was counted then belongs to a season that has been closed."""
        return time is not None and self.season_at(time) < len(self.seasons)

    def is_keeper(self, member_id: int) -> bool:
        """Say whether a number is a keeper's. It may be that of somebody who is just joining."""
        return member_id <= len(self.members) and self.member(member_id).role == "keeper"

    def after(self, change: Change) -> Self:
        """Return the room after a change that has been checked."""
        room = replace(self, version=self.version + 1)
        if (by := change.get("by")) and not self.is_keeper(by):
            room = replace(room, members_changes=self.members_changes.with_one_at(change["at"]))
        match change["do"]:
            case "rename-room":
                return replace(room, name=change["title"])
            case "share-link":
                keys = self.links[change["link"]]
                keys = keys._replace(hashes=keys.hashes | {change["hash"]})
                return replace(room, links={**self.links, change["link"]: keys})
            case "withdraw-link":
                withdrawn = self.links[change["link"]].withdrawn()
                return replace(room, links={**self.links, change["link"]: withdrawn})
            case "save-rules" | "delete-rules" | "make-usual":
                return replace(room, presets=room._presets_after(change))
            case "close-season" | "set-season" | "pay" | "unpay":
                return replace(room, seasons=room._seasons_after(change))
            case "names-erased":
                return replace(room, names_to_erase=self.names_to_erase - set(change["members"]))
            case "delete":
                return replace(room, is_deleted=True)
        return room._after_member_change(change)

    @cached_property
    def _by_name(self) -> Mapping[str, Member]:
        return {name_key(member.name): member for member in self.present}

    def _presets_after(self, change: Change) -> tuple[Preset, ...]:
        by_id = {preset.id: preset for preset in self.presets}
        number = change["rules"] or self.version
        if change["do"] == "save-rules":
            by_id[number] = Preset(number, change["title"], change["table"])
            return tuple(by_id.values())
        chosen = by_id.pop(number)
        return (chosen, *by_id.values()) if change["do"] == "make-usual" else tuple(by_id.values())

    def _seasons_after(self, change: Change) -> tuple[Season, ...]:
        season = self.season(change["season"])
        match change["do"]:
            case "close-season":
                start = max(change["at"], season.started_at)
                following = Season(season.number + 1, change["title"], start, season.league)
                return (*self.seasons, following)
            case "set-season":
                season = season._replace(name=change["title"], league=League(**change["league"]))
            case "pay":
                parties, amount = (change["payer"], change["payee"]), Decimal(change["amount"])
                payment = MadePayment(self.version, *parties, amount, change["at"], change["by"])
                season = season._replace(payments=(*season.payments, payment))
            case _:
                others = (each for each in season.payments if each.id != change["payment"])
                season = season._replace(payments=tuple(others))
        return put(self.seasons, season.number - 1, season)

    def _after_member_change(self, change: Change) -> Self:
        number = change["member"]
        match change["do"]:
            case "add-member":
                token_hash = change["token_hash"]
                new = Member(number, change["name"], change["role"], token_hash, self.version)
                return replace(self, members=(*self.members, new))
            case "rename":
                return self._with_member(number, name=change["name"])
            case "set-role":
                return self._with_member(number, role=change["role"])
            case "new-link":
                old = self.member(number)
                return self._with_member(
                    number,
                    token_hash=change["token_hash"],
                    link=old.link if change["by"] == number else self.version,
                    role="member" if old.role == "guest" else old.role,
                )
            case "merge":
                holder = self.member(change["link_of"])
                kept = {"token_hash": holder.token_hash, "link": holder.link}
                room = self._with_member(change["into"], role=change["role"], **kept)
                return room._with_member(number, token_hash=None, merged_into=change["into"])
            case "unmerge":
                return self._with_member(number, merged_into=None, role="member")
            case "remove":
                return self._without(change)
        raise ValueError(f"there is no change called {change['do']!r}")

    def _without(self, change: Change) -> Self:
        room = self._with_member(change["member"], has_gone=True, token_hash=None, role="member")
        if change["withdraws_links"]:
            room = replace(room, links={way: keys.withdrawn() for way, keys in self.links.items()})
        if change["takes_name_off"]:
            nameless = self.same_person(change["member"])
            for number in nameless:
                room = room._with_member(number, name=in_place_of_name(number), is_nameless=True)
            room = replace(room, names_to_erase=self.names_to_erase | nameless)
        return room

    def _with_member(self, number: int, **changes: Any) -> Self:
        member = self.member(number)._replace(**changes)
        return replace(self, members=put(self.members, number - 1, member))


def in_place_of_name(member_id: int) -> str:
    """Return what stands for a name that was taken off. It is the same in every language."""
    return f"№{member_id}"
