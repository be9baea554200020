"""What stands at the head of a score sheet, and what may be entered under it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.match import all_options
from chaguan.core.options import Option
from chaguan.core.score_sheet import Entry, EntryKind, Field, SheetRules, read_fields
from chaguan.core.text import (
    MAX_NOTE_LENGTH,
    name_key,
    quote,
    read_line,
    read_list,
    read_player_name,
)
from chaguan.core.words import LANGUAGES, catalogue, say
from chaguan.games import open_match, sheet_rules_of
from chaguan.games.mahjong.calculator.counted import brings_liability, read_counted

MAX_TITLE_LENGTH = 80
MAX_ADJUSTMENT = 1_000_000_000

_FINAL_TOTALS = Field("scores", "scores", low=-MAX_ADJUSTMENT, high=MAX_ADJUSTMENT)


@dataclass(frozen=True)
class Sheet:
    game: Game
    options: FrozenDict
    """Rule and match options alike."""
    players: tuple[str, ...]
    first: FrozenDict
    """The first deal's conditions."""
    title: str

    @property
    def tally(self) -> SheetRules:
        return sheet_rules_of(self.game)

    @property
    def first_fields(self) -> tuple[Field, ...]:
        return self.tally.first_fields

    @property
    def opening(self) -> tuple[int, ...]:
        """The totals before the first line."""
        return self.game.rulebook.opening_totals(self.game, self.options)

    @property
    def kinds(self) -> tuple[EntryKind, ...]:
        return kinds_for(self.game)

    def kind_of(self, entry: Entry) -> EntryKind:
        return {kind.name: kind for kind in self.kinds}[entry["kind"]]


def kinds_for(game: Game) -> tuple[EntryKind, ...]:
    """The game's own, and one for whatever its rules do not foresee."""
    tally = sheet_rules_of(game)
    total = None if tally.has_pile else 0
    scores = Field("scores", "scores", low=-MAX_ADJUSTMENT, high=MAX_ADJUSTMENT, total=total)
    return (*tally.kinds, EntryKind("adjustment", (scores,), check=_check_scores, ends_deal=False))


def kind_label_key(game: Game, name: str) -> str:
    """Its key in the catalogue. Each game's players have their own word for a win."""
    return f"entry.win.{game.name}" if name == "win" else f"entry.kind.{name}"


def _check_scores(game: Game, entry: Entry) -> None:
    if sum(entry["scores"]) and not sheet_rules_of(game).has_pile:
        raise InvalidInput("entry.scores-unbalanced", found=sum(entry["scores"]))


def new_sheet(
    game: str,
    options: Mapping[str, Any],
    players: Sequence[str],
    first: Mapping[str, Any] = {},
    title: str = "",
) -> Sheet:
    match = open_match(game, options, seed=0)
    seats = match.game.num_seats
    return Sheet(
        game=match.game,
        options=FrozenDict(all_options(match)),
        players=_read_players(players, seats),
        first=FrozenDict(read_fields(sheet_rules_of(match.game).first_fields, first, seats)),
        title=read_title(title),
    )


def read_title(title: object) -> str:
    return read_line(title, "title", MAX_TITLE_LENGTH)


def _read_players(players: object, seats: int) -> tuple[str, ...]:
    names = tuple(map(read_player_name, read_list(players, "players", seats)))
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise InvalidInput("entry.same-name", name=quote(name))
    return names


def read_entry(sheet: Sheet, given: Mapping[str, Any]) -> Entry:
    """The entry with every field of its kind. Raises InvalidInput if it cannot have happened."""
    said = dict(given)
    kinds = {kind.name: kind for kind in sheet.kinds}
    name = Option("kind", None, choices=tuple(kinds)).read(said.pop("kind", "win"))
    kind = kinds[str(name)]
    note = read_line(said.pop("note", None) or "", "note", MAX_NOTE_LENGTH)
    has_hand = sheet.tally.has_calculator and kind.name == "win" and "counted" in said
    extras: dict[str, Any] = {"counted": read_counted(said.pop("counted"))} if has_hand else {}
    if kind.name == "adjustment" and "final_totals" in said:
        extras["final_totals"] = read_final_totals(sheet, said.pop("final_totals"))
    values = read_fields(kind.fields, said, sheet.game.num_seats)
    entry = FrozenDict(kind=kind.name, **values, **extras, note=note)
    kind.check(sheet.game, entry)
    if has_hand and "liable" not in said and brings_liability(sheet.game, entry):
        raise InvalidInput("entry.missing", name="liable")
    return entry


def read_final_totals(sheet: Sheet, given: object) -> tuple[int, ...]:
    """What each player ended with, as an organiser copies it from paper."""
    values = read_fields([_FINAL_TOTALS], {"scores": given}, sheet.game.num_seats)
    totals: tuple[int, ...] = values["scores"]
    if sum(totals) != sum(sheet.opening) and not sheet.tally.has_pile:
        raise InvalidInput("entry.totals-unbalanced", found=sum(totals), wanted=sum(sheet.opening))
    return totals


def is_from_paper(entry: Entry) -> bool:
    """Older logs have no `final_totals`, and only a note in the organiser's language."""
    notes = (catalogue(language)["tournament.paper.note"] for language in LANGUAGES)
    return entry["kind"] == "adjustment" and ("final_totals" in entry or entry["note"] in notes)


def note_of(entry: Entry) -> str:
    """The entry's note. One that Chaguan supplies is in the language that is being spoken."""
    return say("tournament.paper.note") if is_from_paper(entry) else str(entry["note"])
