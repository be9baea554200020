"""A room as its page gets it. No token's hash goes in, and no result."""

from collections.abc import Mapping
from typing import Any

from chaguan.club.room.state import Member, Room, Season
from chaguan.service.membership.callers import Caller
from chaguan.service.membership.items import OpenItem
from chaguan.service.membership.live_room import LiveRoom


def room_json(caller: Caller) -> dict[str, Any]:
    """Return the part that only a change to the room alters, as its `version` then shows."""
    room = caller.room
    return {
        "id": caller.room_id,
        "name": room.name,
        "me": caller.member and caller.member.id,
        "members": [_member_json(member) for member in room.members],
        "presets": [preset._asdict() for preset in room.presets],
        "seasons": [_season_json(room, season) for season in room.seasons],
        "is_joinable": bool(room.links["join"].hashes),
        "is_watchable": bool(room.links["watch"].hashes),
    }


def status_json(live: LiveRoom, room: Room, open_items: Mapping[str, OpenItem]) -> dict[str, Any]:
    """Return the part that is pushed: who is here, what is open, and whether to fetch the rest."""
    newest_first = sorted(open_items.items(), key=lambda pair: -pair[1].opened_at)
    return {
        "version": room.version,
        "results": live.results_version,
        "here": live.here,
        "open": [_open_json(room, item_id, item) for item_id, item in newest_first],
    }


def _member_json(member: Member) -> dict[str, Any]:
    return {
        "id": member.id,
        "name": member.name,
        "role": member.role,
        "has_link": member.token_hash is not None,
        "link_given": member.link,
        "has_gone": member.has_gone,
        "is_nameless": member.is_nameless,
        "merged_into": member.merged_into,
    }


def _season_json(room: Room, season: Season) -> dict[str, Any]:
    following = room.seasons[season.number : season.number + 1]
    return {
        "number": season.number,
        "name": season.name,
        "started_at": season.started_at,
        "ended_at": following[0].started_at if following else None,
        "league": season.league._asdict(),
    }


def _open_json(room: Room, item_id: str, item: OpenItem) -> dict[str, Any]:
    return {
        "id": item_id,
        "kind": item.kind,
        "opener": room.person(item.opener).id,
        "opened_at": item.opened_at,
        "preset": item.preset,
        **item.summary._asdict(),
        "members": [room.person(member).id for member in item.summary.members],
    }
