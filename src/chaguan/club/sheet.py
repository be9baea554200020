"""A score sheet's setup (its game, options and players), and the checks on a single entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from chaguan.core import text
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.match import all_options
from chaguan.core.options import Option
from chaguan.core.score_sheet import EntryKind, Field, SheetEntry, SheetRules, read_fields
from chaguan.core.words import LANGUAGES, catalogue, say
from chaguan.games import open_match, sheet_rules_of

MAX_TITLE_LENGTH = 80
MAX_ADJUSTMENT = 1_000_000_000

_SCORES = Field("scores", "scores", low=-MAX_ADJUSTMENT, high=MAX_ADJUSTMENT)
_BALANCED_SCORES = replace(_SCORES, total=0)


@dataclass(frozen=True)
class Sheet:
    """The setup at the top of a score sheet. Its lines are in `SheetState`."""

    game: Game
    options: FrozenDict
    """Both the rule options and the match options."""
    players: tuple[str, ...]
    first: FrozenDict
    """The first deal's conditions."""
    title: str

    @property
    def rules(self) -> SheetRules:
        return sheet_rules_of(self.game)

    @property
    def opening(self) -> tuple[int, ...]:
        """The totals before the first line."""
        return self.game.rulebook.opening_totals(self.game, self.options)

    @property
    def kinds(self) -> tuple[EntryKind, ...]:
        return kinds_for(self.game)

    def kind_of(self, entry: SheetEntry) -> EntryKind:
        return {kind.name: kind for kind in self.kinds}[entry["kind"]]

    def is_miscounted(self, entry: SheetEntry, conditions: FrozenDict) -> bool:
        """Return whether the entry has a counted hand that these conditions score differently."""
        scorer = self.rules.hand_scorer if "counted" in entry else None
        return scorer is not None and scorer.is_miscounted(entry, conditions)

    def patterns_of(self, entry: SheetEntry) -> tuple[object, ...]:
        """Return the patterns of the entry's counted hand, if it has one."""
        scorer = self.rules.hand_scorer if "counted" in entry else None
        return scorer.patterns_of(entry) if scorer else ()


def kinds_for(game: Game) -> tuple[EntryKind, ...]:
    """Return the game's kinds of entry, and `adjustment` for what its rules do not foresee."""
    rules = sheet_rules_of(game)
    scores = _SCORES if rules.has_pile else _BALANCED_SCORES
    return (*rules.kinds, EntryKind("adjustment", (scores,), check=_check_scores, ends_deal=False))


def kind_label_key(game: Game, name: str) -> str:
    """Return the catalogue's key for a kind of entry. Each game has its own word for a win."""
    return f"entry.win.{game.name}" if name == "win" else f"entry.kind.{name}"


def _check_scores(game: Game, entry: SheetEntry) -> None:
    if sum(entry["scores"]) and not sheet_rules_of(game).has_pile:
        raise InvalidInput("entry.scores-unbalanced", found=sum(entry["scores"]))


def new_sheet(
    game: str,
    options: Mapping[str, Any],
    players: Sequence[str],
    first: Mapping[str, Any] = {},
    title: str = "",
) -> Sheet:
    """Check a sheet's setup and return it. Raise InvalidInput for anything that is wrong."""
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
    return text.read_line(title, "title", MAX_TITLE_LENGTH)


def _read_players(players: object, seats: int) -> tuple[str, ...]:
    names = tuple(map(text.read_player_name, text.read_list(players, "players", seats)))
    keys = [text.name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise InvalidInput("entry.same-name", name=text.quote(name))
    return names


def read_entry(sheet: Sheet, given: Mapping[str, Any]) -> SheetEntry:
    """Return the entry with every field of its kind. Raise InvalidInput if it is impossible."""
    answers = dict(given)
    kinds = {kind.name: kind for kind in sheet.kinds}
    name = Option("kind", None, choices=tuple(kinds)).read(answers.pop("kind", "win"))
    kind = kinds[str(name)]
    note = text.read_line(answers.pop("note", None) or "", "note", text.MAX_NOTE_LENGTH)
    scorer = sheet.rules.hand_scorer if kind.name == "win" and "counted" in answers else None
    extras: dict[str, object] = {"counted": scorer.read(answers.pop("counted"))} if scorer else {}
    if kind.name == "adjustment" and "final_totals" in answers:
        extras["final_totals"] = read_final_totals(sheet, answers.pop("final_totals"))
    values = read_fields(kind.fields, answers, sheet.game.num_seats)
    entry = FrozenDict(kind=kind.name, **values, **extras, note=note)
    kind.check(sheet.game, entry)
    if scorer:
        scorer.check(entry, answered=answers)
    return entry


def read_final_totals(sheet: Sheet, given: object) -> tuple[int, ...]:
    """Check the players' final totals, as an organiser copies them from a paper sheet."""
    values = read_fields([_SCORES], {"scores": given}, sheet.game.num_seats)
    totals: tuple[int, ...] = values["scores"]
    if sum(totals) != sum(sheet.opening) and not sheet.rules.has_pile:
        raise InvalidInput("entry.totals-unbalanced", found=sum(totals), wanted=sum(sheet.opening))
    return totals


def is_from_paper(entry: SheetEntry) -> bool:
    """Return whether the entry holds final totals that were copied from paper."""
    # Older logs have no `final_totals`, only a note in the organiser's language.
    notes = (catalogue(language)["tournament.paper.note"] for language in LANGUAGES)
    return entry["kind"] == "adjustment" and ("final_totals" in entry or entry["note"] in notes)


def note_of(entry: SheetEntry) -> str:
    """Return the entry's note. One that Chaguan supplied is put in the current language."""
    return say("tournament.paper.note") if is_from_paper(entry) else str(entry["note"])


def in_new_seats(
    fields: Sequence[Field], values: Mapping[str, Any], old_seats: Sequence[int]
) -> dict[str, Any]:
    """Rewrite the values for players who have moved. `old_seats` has each one's former seat."""
    moved = dict(values)
    for field in fields:
        value = values.get(field.name)
        if value is not None and field.type == "seat":
            moved[field.name] = old_seats.index(value)
        elif value is not None and field.type in ("counts", "scores"):
            moved[field.name] = tuple(value[seat] for seat in old_seats)
    if "final_totals" in values:
        moved["final_totals"] = tuple(values["final_totals"][seat] for seat in old_seats)
    return moved
