"""Check a change to a score sheet: that it is possible, is not a repeat, and does not clash.

A change carries `seen`, the sheet's version when its keeper began it. It clashes if something that
it depends on has changed since then, because the keeper did not know of that.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from chaguan.club.sheet import Sheet, in_new_seats, new_sheet, read_entry, read_final_totals
from chaguan.club.sheet_state import Change, SheetLine, SheetState, as_stored
from chaguan.club.totals import ScoredLine, summarise
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.frozen import to_plain
from chaguan.core.score_sheet import SheetEntry
from chaguan.core.text import name_key

MAX_LINES = 1000
MAX_CHANGES = 3000


def read_change(state: SheetState, given: Change) -> Change | None:
    """Return the change as `SheetState.after` takes it, or None if it was made already."""
    fingerprint = fingerprint_of(given)
    if fingerprint in state.fingerprints:
        return None
    _check_unchanged(state, given, since=state.set_up_at)
    if len(state.fingerprints) >= MAX_CHANGES:
        raise Refusal("sheet.too-many-changes", limit=MAX_CHANGES)
    details = _read_details(state, given)
    # A finished sheet changes only for a keeper who knew that it was over.
    if state.is_over and given["do"] not in ("finish", "reopen"):
        is_next_line = given["do"] == "add" and given.get("before") is None
        if given["seen"] < state.version or (is_next_line and state.is_finished):
            raise Refusal("sheet.finished")
    return {"do": given["do"], "mark": fingerprint, **details}


def preview_line(
    state: SheetState, given: Mapping[str, Any], in_place_of: int | None, before: int | None
) -> ScoredLine:
    """Return the line that an entry would make, to show its payments before it is saved."""
    earlier, later = _entries_around(state, in_place_of, before)
    entry = _read_between(state.sheet, earlier, given, later)
    return summarise(state.sheet, [*earlier, entry]).lines[-1]


def _entries_around(
    state: SheetState, in_place_of: int | None, before: int | None
) -> tuple[list[SheetEntry], list[SheetEntry]]:
    """Return the entries before and after the position that a new entry would take."""
    following = before if in_place_of is None else in_place_of
    index = state.index_of(None if following is None else _find_line(state, following).id)

    def unstruck(lines: Sequence[SheetLine]) -> list[SheetEntry]:
        return [line.entry for line in lines if not line.is_struck and line.id != in_place_of]

    return unstruck(state.lines[:index]), unstruck(state.lines[index:])


def _read_between(
    sheet: Sheet, earlier: list[SheetEntry], given: Mapping[str, Any], later: list[SheetEntry]
) -> SheetEntry:
    """Read an entry, checking only its own deal, so a fault elsewhere never stops a correction."""
    entry = read_entry(sheet, given)
    deals = _split_into_deals(sheet, [*earlier, entry, *later])
    sheet.rules.check_deal(sheet.game, deals[len(_split_into_deals(sheet, earlier)) - 1])
    return entry


def _split_into_deals(sheet: Sheet, entries: Iterable[SheetEntry]) -> list[list[SheetEntry]]:
    """Group the entries by deal. The last group is the deal in play, and may be empty."""
    ends_deal = {kind.name: kind.ends_deal for kind in sheet.kinds}
    deals: list[list[SheetEntry]] = [[]]
    for entry in entries:
        deals[-1].append(entry)
        if ends_deal[entry["kind"]]:
            deals.append([])
    return deals


def fingerprint_of(given: Change) -> str:
    """Return a short hash of a request, by which a repeat of it is recognised."""
    return hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()[:16]


def _read_details(state: SheetState, given: Change) -> dict[str, Any]:
    """Check what is particular to each kind of change, and return the fields to store."""
    match given["do"]:
        case "add" | "add-to-finished":
            # Two phones may well have entered the same deal, each in its own way.
            _check_unchanged(state, given, since=state.added_at)
            check_line_limit(len(state.lines) + 1)
            before = given.get("before")
            entry = _checked_entry(state, given.get("entry"), before=before)
            return {"do": "add", "entry": entry, "before": before}
        case "correct" | "strike" | "restore":
            line = _find_line(state, given.get("line"))
            _check_unchanged(state, given, since=line.version)
            if given["do"] == "correct":
                entry = _checked_entry(state, given.get("entry"), line.id)
                return {"line": line.id, "entry": entry}
            if given["do"] == "restore":
                _checked_entry(state, line.entry, line.id)
            return {"line": line.id}
        case "reopen" if not state.summary.left:
            # The agreed end has been reached, so merely reopening the sheet would leave it over.
            return {"do": "play-on"}
        case "set-up" | "swap-names" | "swap-seats":
            return _read_set_up(state, given)
        case "final-scores":
            _check_unchanged(state, given, since=state.version)
            check_line_limit(len(state.lines) + 1)
            return {"entry": _final_entry(state, given["totals"])}
        case "clear" | "waive":
            _check_unchanged(state, given, since=state.version)
            return {"do": "finish"} if given["do"] == "waive" else {}
    return {}


def check_line_limit(lines: int) -> None:
    if lines > MAX_LINES:
        raise InvalidInput("sheet.too-many-lines", limit=MAX_LINES)


def _check_unchanged(state: SheetState, given: Change, since: int) -> None:
    """Raise `sheet.clash` unless the keeper had seen version `since`."""
    if not since <= given["seen"] <= state.version:
        raise Refusal("sheet.clash", version=state.version)


def _find_line(state: SheetState, line_id: int | None) -> SheetLine:
    for line in state.lines:
        if line.id == line_id:
            return line
    raise InvalidInput("sheet.no-line")


def _checked_entry(
    state: SheetState,
    given: Mapping[str, Any] | None,
    in_place_of: int | None = None,
    before: int | None = None,
) -> object:
    """Check an entry at its position on the sheet, and return it as it is stored."""
    if given is None:
        raise InvalidInput("missing-field", name="entry")
    earlier, later = _entries_around(state, in_place_of, before)
    return to_plain(_read_between(state.sheet, earlier, given, later))


def _final_entry(state: SheetState, given: object) -> object:
    """Return the adjustment that brings the sheet to these totals, or None if it has them."""
    totals = read_final_totals(state.sheet, given)
    if state.entries and totals == state.summary.totals:
        return None
    scores = [final - total for final, total in zip(totals, state.summary.totals, strict=True)]
    return _checked_entry(state, {"kind": "adjustment", "scores": scores, "final_totals": totals})


def _read_set_up(state: SheetState, given: Change) -> dict[str, Any]:
    """Check a change of setup. If a name moves to another seat, the keeper must say why.

    With `swap-names` the scores stay with the seats, and with `swap-seats` they go with the names.
    """
    sheet = _set_up_again(state, given)
    change = {"do": "set-up", "sheet": as_stored(sheet)}
    unmoved = list(range(len(sheet.players)))
    if len(sheet.players) != len(state.sheet.players):
        return change
    old_seats = _old_seats(state.sheet.players, sheet.players)
    if old_seats == unmoved:
        return change
    if given["do"] == "set-up" and state.entries:
        raise Refusal("sheet.names-moved", old_seats=old_seats)
    if given["do"] != "swap-seats":
        return {**change, "old_seats": unmoved}
    # Unless another is chosen, the same player still dealt first. Payments may depend on it.
    fields = [
        field
        for field in sheet.rules.first_fields
        if sheet.first[field.name] == state.sheet.first[field.name]
    ]
    first = in_new_seats(fields, sheet.first, old_seats)
    return {**change, "sheet": {**as_stored(sheet), "first": first}, "old_seats": old_seats}


def _old_seats(before: Sequence[str], after: Sequence[str]) -> list[int]:
    """Return each player's former seat. A new name gets a spare one, its own if possible."""
    seats = {name_key(name): seat for seat, name in enumerate(before)}
    found = [seats.get(name_key(name)) for name in after]
    found = [seat if old is None and seat not in found else old for seat, old in enumerate(found)]
    spare = (seat for seat in range(len(before)) if seat not in found)
    return [next(spare) if old is None else old for old in found]


def _set_up_again(state: SheetState, given: Change) -> Sheet:
    """Return the sheet with the given settings changed. Refuse if a line becomes impossible."""
    # A first deal's condition that was left at its default follows the default of any new rules.
    defaults = {field.name: field.default for field in state.sheet.rules.first_fields}
    first = {name: value for name, value in state.sheet.first.items() if value != defaults[name]}
    stored = {**as_stored(state.sheet), "first": first}
    changed = {name: given[name] for name in stored if given.get(name) is not None}
    sheet = new_sheet(**stored | changed)
    if state.lines and sheet.game.num_seats != state.sheet.game.num_seats:
        raise InvalidInput("sheet.seats-are-fixed")
    for number, deal in enumerate(_split_into_deals(state.sheet, state.entries), 1):
        try:
            entries = [read_entry(sheet, entry) for entry in deal]
            if sheet.game != state.sheet.game:
                sheet.rules.check_deal(sheet.game, entries)
        except InvalidInput:
            raise InvalidInput("sheet.line-would-fail", deal=number) from None
    return sheet
