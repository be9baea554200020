"""Rewrite a sheet's entries for other seats or another list of players, keeping who did what."""

from collections.abc import Mapping, Sequence
from typing import Any

from chaguan.club.sheet import SEATING, Seating, Sheet, with_seating
from chaguan.core.frozen import FrozenDict
from chaguan.core.score_sheet import Field, SheetEntry


def former_places(before: Sequence[object], after: Sequence[object]) -> list[int | None]:
    """Return where each of `after` stood in `before`.

    A newcomer takes the place of one who has gone, at its own position if possible. If there is no
    such place, it has None.
    """
    found = [before.index(each) if each in before else None for each in after]
    spare = [place for place in range(len(before)) if place not in found]
    found = [place if old is None and place in spare else old for place, old in enumerate(found)]
    remaining = (place for place in spare if place not in found)
    return [next(remaining, None) if old is None else old for old in found]


def in_new_seats(
    fields: Sequence[Field], values: Mapping[str, Any], old_seats: Sequence[int | None]
) -> dict[str, Any]:
    """Rewrite the values for players who have moved. `old_seats` has each one's former seat."""
    moved = dict(values)
    for field in fields:
        value = values.get(field.name)
        if value is not None and field.type == "seat":
            moved[field.name] = old_seats.index(value)
        elif value is not None and field.type == "counts":
            moved[field.name] = tuple(value[seat] for seat in old_seats)
    return moved


def reseated(sheet: Sheet, entry: SheetEntry, seating: Seating) -> SheetEntry:
    """Return the entry as played in another seating. A newcomer stands in for one who has gone."""
    old_seats = former_places(sheet.seating_of(entry), seating)
    return with_seating(sheet, in_new_seats(_fields_of(sheet, entry), entry, old_seats), seating)


def players_named(sheet: Sheet, entry: SheetEntry) -> set[int]:
    """Return the players whom the keeper named in the entry, such as its winner."""
    seating = sheet.seating_of(entry)
    named = set()
    for field in _fields_of(sheet, entry):
        value = entry.get(field.name)
        if value is not None and field.type == "seat":
            named.add(seating[value])
        elif value is not None and field.type == "counts":
            named.update(player for player, count in zip(seating, value, strict=True) if count)
    return named


def players_in(sheet: Sheet, entry: SheetEntry) -> set[int]:
    """Return the players who sat at the table for the entry, or have a score in it."""
    scored = (player for player, score in enumerate(entry.get("scores", ())) if score)
    return {*sheet.seating_of(entry), *scored}


def renumbered(sheet: Sheet, entry: SheetEntry, old_players: Sequence[int | None]) -> SheetEntry:
    """Rewrite the entry for another list of players. `old_players` has each one's former index."""
    moved = dict(entry)
    for name, unwritten in (("scores", 0), ("final_totals", sheet.opening[0])):
        if name in entry:
            by_player: dict[int | None, int] = dict(enumerate(entry[name]))
            moved[name] = tuple(by_player.get(old, unwritten) for old in old_players)
    if entry["kind"] == SEATING.name:
        still_listed = (player for player in entry["waiting"] if player in old_players)
        moved["waiting"] = tuple(map(old_players.index, still_listed))
    return with_seating(sheet, moved, tuple(map(old_players.index, sheet.seating_of(entry))))


def reseat_following(
    sheet: Sheet, following: Mapping[int, SheetEntry], old: Seating, new: Seating
) -> dict[int, SheetEntry]:
    """Return, by key, the entries that differ if the seating before them was `new` and not `old`.

    Those that were played in `old` take `new`. Once somebody has come in by turn, the entries keep
    their own players, and only the order of the seats is put right.
    """
    old_seats = [seat for seat in former_places(old, new) if seat is not None]
    changed: dict[int, FrozenDict] = {}
    has_turned = False
    for key, entry in following.items():
        seating = sheet.seating_of(entry)
        has_turned = has_turned or seating != old
        wanted = tuple(seating[seat] for seat in old_seats) if has_turned else new
        if wanted != seating:
            changed[key] = reseated(sheet, entry, wanted)
    return changed


def _fields_of(sheet: Sheet, entry: SheetEntry) -> Sequence[Field]:
    """Return the entry's fields. A struck one may be of a kind that the rules no longer have."""
    return next((kind.fields for kind in sheet.kinds if kind.name == entry["kind"]), ())
