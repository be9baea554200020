"""Checking the changes to a room's name, rules, seasons and payments.

Who may ask for each is the service's to check. A change that has been made already gives none.
"""

from collections.abc import Mapping
from typing import Any

from chaguan.club.room.state import Change, League, MadePayment, Room
from chaguan.club.sheet import read_title
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.money import read_amount, write_amount
from chaguan.core.text import name_key, quote, read_number

MAX_PRESETS = 50
MAX_SEASONS = 500
MAX_PAYMENTS = 2000
"""In one season."""
MAX_PAYMENT = 10**18
MAX_COUNTED = 1000
"""The most that a league table can ask for, as its best matches or as its minimum."""


def read_name(typed: str) -> str:
    """Check the name of a room or of a set of rules."""
    if not (name := read_title(typed)):
        raise InvalidInput("room.no-name")
    return name


def rename_room(room: Room, typed: str) -> list[Change]:
    name = read_name(typed)
    return [] if name == room.name else [{"do": "rename-room", "title": name}]


def save_rules(
    room: Room, preset_id: int | None, typed: str, table: Mapping[str, Any]
) -> list[Change]:
    """Add a set of rules, or replace the one with that number. `table` has been checked."""
    name = read_name(typed)
    if preset_id is not None:
        room.preset(preset_id)
    elif len(room.presets) >= MAX_PRESETS:
        raise Refusal("room.too-many-rules", limit=MAX_PRESETS)
    others = (preset for preset in room.presets if preset.id != preset_id)
    if any(name_key(other.name) == name_key(name) for other in others):
        raise Refusal("room.rules-name-taken", name=quote(name))
    return [{"do": "save-rules", "rules": preset_id, "title": name, "table": table}]


def delete_rules(room: Room, preset_id: int) -> list[Change]:
    is_there = any(preset.id == preset_id for preset in room.presets)
    return [{"do": "delete-rules", "rules": preset_id}] if is_there else []


def make_usual(room: Room, preset_id: int) -> list[Change]:
    is_usual = room.preset(preset_id) is room.presets[0]
    return [] if is_usual else [{"do": "make-usual", "rules": preset_id}]


def close_season(room: Room, number: int, next_name: str) -> list[Change]:
    """Close a season, and start the next. Two keepers who close the same one start only one."""
    name = read_title(next_name)
    if room.season(number) is not room.seasons[-1]:
        return []
    if len(room.seasons) >= MAX_SEASONS:
        raise Refusal("room.too-many-seasons", limit=MAX_SEASONS)
    return [{"do": "close-season", "season": number, "title": name}]


def set_season(room: Room, number: int, typed: str, league: League) -> list[Change]:
    season, name = room.season(number), read_title(typed)
    read_number(league.best, "best", 1, MAX_COUNTED)
    read_number(league.minimum, "minimum", 1, MAX_COUNTED)
    if (name, league) == (season.name, season.league):
        return []
    return [{"do": "set-season", "season": number, "title": name, "league": league._asdict()}]


def pay(room: Room, number: int, payer: int, payee: int, amount: str, seen: int) -> list[Change]:
    """Mark a payment as made. `seen` is the room's version when the debt was shown.

    Payer and payee may both mark it at once, so one that was marked since then is not doubled.
    """
    season = room.season(number)
    parties = room.person(payer).id, room.person(payee).id
    if parties[0] == parties[1]:
        raise InvalidInput("room.pays-self")
    exact = read_amount(amount, "amount", MAX_PAYMENT)
    for since in (each for each in season.payments if each.id > seen):
        if (since.payer, since.payee) == parties:
            raise Refusal("room.just-marked", amount=write_amount(since.amount))
    if len(season.payments) >= MAX_PAYMENTS:
        raise Refusal("room.too-many-payments", limit=MAX_PAYMENTS)
    details = {"payer": parties[0], "payee": parties[1], "amount": write_amount(exact)}
    return [{"do": "pay", "season": number, **details}]


def find_payment(room: Room, number: int, payment_id: int) -> MadePayment | None:
    return next((each for each in room.season(number).payments if each.id == payment_id), None)


def unpay(number: int, payment: MadePayment) -> Change:
    return {"do": "unpay", "season": number, "payment": payment.id}
