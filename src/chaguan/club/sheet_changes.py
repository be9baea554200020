"""Checking a change to a sheet: is it possible, has it come before, and does it clash?

A change bears `seen`, the sheet's version when its keeper began it. Whatever has changed since
then is something that the keeper did not know of.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from chaguan.club.sheet import Sheet, new_sheet, read_entry, read_final_totals
from chaguan.club.sheet_state import Change, SheetLine, SheetState, as_stored
from chaguan.club.totals import ScoredLine, summarise
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.frozen import to_plain
from chaguan.core.score_sheet import SheetEntry, in_new_seats
from chaguan.core.text import name_key

MAX_LINES = 1000
MAX_CHANGES = 3000


def read_change(kept: SheetState, given: Change) -> Change | None:
    """The change as `KeptSheet.after` takes it, or None if it has been made already."""
    mark = mark_of(given)
    if mark in kept.marks:
        return None
    _check_unchanged(kept, given, since=kept.set_up_at)
    if len(kept.marks) >= MAX_CHANGES:
        raise Refusal("sheet.too-many-changes", limit=MAX_CHANGES)
    details = _read_details(kept, given)
    _check_not_settled(kept, given)
    return {"do": given["do"], "mark": mark, **details}


def _check_not_settled(kept: SheetState, given: Change) -> None:
    """Who owes whom changes only at the wish of a keeper who knows that the sheet is over."""
    if not kept.is_over or given["do"] in ("finish", "reopen"):
        return
    is_next_line = given["do"] == "add" and given.get("before") is None
    if given["seen"] < kept.version or (is_next_line and kept.is_finished):
        raise Refusal("sheet.finished")


def preview_line(
    kept: SheetState, given: Mapping[str, Any], in_place_of: int | None, before: int | None
) -> ScoredLine:
    """For a look at an entry's payments before it is saved."""
    earlier, later = _either_side(kept, in_place_of, before)
    entry = _read_between(kept.sheet, earlier, given, later)
    return summarise(kept.sheet, [*earlier, entry]).lines[-1]


def _either_side(
    kept: SheetState, in_place_of: int | None, before: int | None
) -> tuple[list[SheetEntry], list[SheetEntry]]:
    following = before if in_place_of is None else in_place_of
    place = kept.place_of(None if following is None else _line(kept, following).id)

    def standing(lines: Sequence[SheetLine]) -> list[SheetEntry]:
        return [line.entry for line in lines if not line.is_struck and line.id != in_place_of]

    return standing(kept.lines[:place]), standing(kept.lines[place:])


def _read_between(
    sheet: Sheet, earlier: list[SheetEntry], given: Mapping[str, Any], later: list[SheetEntry]
) -> SheetEntry:
    """Only its own deal is checked, so that a fault elsewhere never stops a correction."""
    entry = read_entry(sheet, given)
    deals = _by_deal(sheet, [*earlier, entry, *later])
    sheet.rules.check_deal(sheet.game, deals[len(_by_deal(sheet, earlier)) - 1])
    return entry


def _by_deal(sheet: Sheet, entries: Iterable[SheetEntry]) -> list[list[SheetEntry]]:
    """The last is the deal in play, and may be empty."""
    ends_deal = {kind.name: kind.ends_deal for kind in sheet.kinds}
    deals: list[list[SheetEntry]] = [[]]
    for entry in entries:
        deals[-1].append(entry)
        if ends_deal[entry["kind"]]:
            deals.append([])
    return deals


def mark_of(given: Change) -> str:
    return hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()[:16]


def _read_details(kept: SheetState, given: Change) -> dict[str, Any]:
    match given["do"]:
        case "add" | "add-to-finished":
            # Two phones may well have entered the same deal, each in its own way.
            _check_unchanged(kept, given, since=kept.added_at)
            check_line_limit(len(kept.lines) + 1)
            before = given.get("before")
            entry = _entry(kept, given.get("entry"), before=before)
            return {"do": "add", "entry": entry, "before": before}
        case "correct":
            line = _unchanged_line(kept, given)
            return {"line": line.id, "entry": _entry(kept, given.get("entry"), line.id)}
        case "strike" | "restore":
            line = _unchanged_line(kept, given)
            if given["do"] == "restore":
                _entry(kept, line.entry, line.id)
            return {"line": line.id}
        case "reopen" if not kept.summary.left:
            # A sheet that was finished early still has its agreed end to come. This one has not.
            return {"do": "play-on"}
        case "set-up" | "swap-names" | "swap-seats":
            return _read_set_up(kept, given)
        case "final-scores":
            _check_unchanged(kept, given, since=kept.version)
            check_line_limit(len(kept.lines) + 1)
            return {"entry": _final_entry(kept, given["totals"])}
        case "clear" | "waive":
            _check_unchanged(kept, given, since=kept.version)
            return {"do": "finish"} if given["do"] == "waive" else {}
    return {}


def check_line_limit(lines: int) -> None:
    if lines > MAX_LINES:
        raise InvalidInput("sheet.too-many-lines", limit=MAX_LINES)


def _check_unchanged(kept: SheetState, given: Change, since: int) -> None:
    if not since <= given["seen"] <= kept.version:
        raise Refusal("sheet.clash", version=kept.version)


def _line(kept: SheetState, line_id: int | None) -> SheetLine:
    for line in kept.lines:
        if line.id == line_id:
            return line
    raise InvalidInput("sheet.no-line")


def _unchanged_line(kept: SheetState, given: Change) -> SheetLine:
    line = _line(kept, given.get("line"))
    _check_unchanged(kept, given, since=line.version)
    return line


def _entry(
    kept: SheetState,
    given: Mapping[str, Any] | None,
    in_place_of: int | None = None,
    before: int | None = None,
) -> Any:
    if given is None:
        raise InvalidInput("missing-field", name="entry")
    earlier, later = _either_side(kept, in_place_of, before)
    return to_plain(_read_between(kept.sheet, earlier, given, later))


def _final_entry(kept: SheetState, given: object) -> Any:
    """The adjustment that brings the sheet to these totals. None if its lines give them already."""
    totals = read_final_totals(kept.sheet, given)
    if kept.entries and totals == kept.summary.totals:
        return None
    scores = [final - total for final, total in zip(totals, kept.summary.totals, strict=True)]
    return _entry(kept, {"kind": "adjustment", "scores": scores, "final_totals": totals})


def _read_set_up(kept: SheetState, given: Change) -> dict[str, Any]:
    """A name that turns up in another seat may mean two things, so the keeper must say which.

    With `swap-names` the scores stay with the seats, and with `swap-seats` they go with the names.
    """
    sheet = _set_up_again(kept, given)
    change = {"do": "set-up", "sheet": as_stored(sheet)}
    unmoved = list(range(len(sheet.players)))
    if len(sheet.players) != len(kept.sheet.players):
        return change
    old_seats = _old_seats(kept.sheet.players, sheet.players)
    if old_seats == unmoved:
        return change
    if given["do"] == "set-up" and kept.entries:
        raise Refusal("sheet.names-moved", old_seats=old_seats)
    if given["do"] != "swap-seats":
        return {**change, "old_seats": unmoved}
    # Unless another is chosen, whoever dealt first still did. Heaven-Nine's payments depend on it.
    fields = [
        field
        for field in sheet.first_fields
        if sheet.first[field.name] == kept.sheet.first[field.name]
    ]
    first = in_new_seats(fields, sheet.first, old_seats)
    return {**change, "sheet": {**as_stored(sheet), "first": first}, "old_seats": old_seats}


def _old_seats(before: Sequence[str], after: Sequence[str]) -> list[int]:
    """Each player's former seat. A new name has one that is left over, and its own if it can."""
    seats = {name_key(name): seat for seat, name in enumerate(before)}
    found = [seats.get(name_key(name)) for name in after]
    found = [seat if old is None and seat not in found else old for seat, old in enumerate(found)]
    spare = (seat for seat in range(len(before)) if seat not in found)
    return [next(spare) if old is None else old for old in found]


def _set_up_again(kept: SheetState, given: Change) -> Sheet:
    """What is not given stays. Every line must still mean what it did."""
    stored = {**as_stored(kept.sheet), "first": _chosen_first(kept.sheet)}
    mended = {name: given[name] for name in stored if given.get(name) is not None}
    sheet = new_sheet(**stored | mended)
    if kept.lines and sheet.game.num_seats != kept.sheet.game.num_seats:
        raise InvalidInput("sheet.seats-are-fixed")
    for number, deal in enumerate(_by_deal(kept.sheet, kept.entries), 1):
        try:
            entries = [read_entry(sheet, entry) for entry in deal]
            if sheet.game != kept.sheet.game:
                sheet.rules.check_deal(sheet.game, entries)
        except InvalidInput:
            raise InvalidInput("sheet.line-would-fail", deal=number) from None
    return sheet


def _chosen_first(sheet: Sheet) -> dict[str, Any]:
    """The first deal's conditions that differ from their defaults. The rest follow the rules."""
    defaults = {field.name: field.default for field in sheet.first_fields}
    return {name: value for name, value in sheet.first.items() if value != defaults[name]}
