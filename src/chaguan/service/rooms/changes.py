"""Who may make each change to a room. `club/room/` checks the change itself."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from chaguan.club.room import member_changes, season_changes
from chaguan.club.room.state import Change, League, Room
from chaguan.club.season.results import MatchResult
from chaguan.core.errors import Refusal
from chaguan.core.frozen import to_plain
from chaguan.core.match import all_options
from chaguan.service.kernels import Kernels
from chaguan.service.membership.callers import Caller
from chaguan.service.membership.items import OpenItem
from chaguan.service.rooms import messages
from chaguan.service.tables.choices import read_setup
from chaguan.service.tables.messages import NewTable


def read_change(
    caller: Caller, body: messages.RoomChange, new_token_hash: str, kernels: Kernels
) -> list[Change]:
    """Check a request, and return its changes. A new personal link gets `new_token_hash`."""
    _check_allowed(caller, body)
    room = caller.room
    if isinstance(body, messages.MemberChange):
        return _read_member_change(caller, body, new_token_hash)
    match body:
        case messages.Pay():
            parties = body.payer, body.payee
            return season_changes.pay(room, body.season, *parties, body.amount, body.seen)
        case messages.Unpay():
            payment = season_changes.find_payment(room, body.season, body.payment)
            return [] if payment is None else [season_changes.unpay(body.season, payment)]
        case messages.DeleteRoom():
            return [{"do": "delete"}]
    return _read_setting(room, body, kernels)


def check_never_met(
    room: Room, merge: Change, results: Iterable[MatchResult], open_items: Iterable[OpenItem]
) -> None:
    """Refuse to merge two who played or play in one match, since they cannot be one person."""
    first, second = room.same_person(merge["member"]), room.same_person(merge["into"])
    counted = (tuple(player.member for player in result.players) for result in results)
    for players in chain(counted, (item.summary.members for item in open_items)):
        if not (first.isdisjoint(players) or second.isdisjoint(players)):
            name, other = room.member(merge["member"]).name, room.member(merge["into"]).name
            raise Refusal("room.played-together", name=name, other=other)


def _check_allowed(caller: Caller, body: messages.RoomChange) -> None:
    """Members may change their own name and link, leave, and mark their own payments."""
    caller.as_member()
    concerned: tuple[int, ...] = ()
    match body:
        case messages.RenameMember() | messages.NewLink() | messages.Remove():
            concerned = (body.member,)
        case messages.Pay():
            concerned = (body.payer, body.payee)
        case messages.Unpay():
            payment = season_changes.find_payment(caller.room, body.season, body.payment)
            if payment is None:
                return
            concerned = (payment.payer, payment.payee)
    if not caller.is_among(*concerned):
        caller.as_keeper()


def _read_member_change(
    caller: Caller, body: messages.MemberChange, new_token_hash: str
) -> list[Change]:
    room, by = caller.room, caller.as_member()
    match body:
        case messages.AddMember():
            return [member_changes.new_member(room, body.name, "member")]
        case messages.RenameMember():
            return member_changes.rename(room, body.member, body.name)
        case messages.SetRole():
            return member_changes.set_role(room, body.member, body.role)
        case messages.NewLink():
            return [member_changes.new_link(room, body.member, new_token_hash)]
        case messages.Merge():
            return member_changes.merge(room, body.member, body.into, by)
        case messages.Unmerge():
            return member_changes.unmerge(room, body.member)
        case messages.Remove():
            return member_changes.remove(room, body.member, by, takes_name_off=body.takes_name_off)


def _read_setting(room: Room, body: messages.SettingChange, kernels: Kernels) -> list[Change]:
    match body:
        case messages.RenameRoom():
            return season_changes.rename_room(room, body.title)
        case messages.WithdrawLink():
            is_shared = bool(room.links[body.link].hashes)
            return [{"do": "withdraw-link", "link": body.link}] if is_shared else []
        case messages.SaveRules():
            table = _stored_table(body.table, kernels)
            return season_changes.save_rules(room, body.rules, body.title, table)
        case messages.ChooseRules():
            if body.do == "make-usual":
                return season_changes.make_usual(room, body.rules)
            return season_changes.delete_rules(room, body.rules)
        case messages.CloseSeason():
            return season_changes.close_season(room, body.season, body.title)
        case messages.SetSeason():
            league = League(body.by, body.best, body.minimum)
            return season_changes.set_season(room, body.season, body.title, league)


def _stored_table(body: NewTable, kernels: Kernels) -> dict[str, Any]:
    """Check a set of rules. Every option is stored, so that a new default does not change it."""
    setup = read_setup(body, kernels)
    rules = {"game": setup.match.game.name, "options": to_plain(all_options(setup.match))}
    return {**rules, "seats": list(setup.kinds), **setup.timing._asdict(), "hints": setup.hints}
