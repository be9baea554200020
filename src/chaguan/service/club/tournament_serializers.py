"""A tournament as its pages are sent it, and its standings as rows for a spreadsheet."""

import gzip
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from orjson import Fragment

from chaguan.club.files.csv_writer import Cell
from chaguan.club.tournament.standings import standings
from chaguan.club.tournament.state import Place, SeatedRound, SeatedTable, Tournament
from chaguan.core.words import say
from chaguan.service.club.tournament_log import LoggedTournament, table_key
from chaguan.service.snapshots import as_json

_DECIMALS = 4
_COLUMNS = ("rank", "name", "points-a-round", "score-a-table", "share-won", "played", "missed")


class Shown(NamedTuple):
    plain: bytes
    packed: bytes


# Everybody is sent the same, so it is written and compressed once for each change.
@lru_cache(maxsize=16)
def show_tournament(logged: LoggedTournament) -> Shown:
    tournament = logged.tournament
    shown = {
        "changes": logged.changes,
        "version": tournament.version,
        "title": tournament.title,
        "game": tournament.template.game.name,
        "options": tournament.template.options,
        "names": tournament.names,
        "begun": tournament.begun,
        "current": tournament.current,
        "is_over": tournament.is_over,
        "gaps": tournament.gaps,
        "ahead": tournament.ahead,
        "rounds": [_round(seated) for seated in tournament.rounds],
        "standings": standings(tournament),
    }
    plain = as_json(shown)
    return Shown(plain, gzip.compress(plain, compresslevel=5))


@lru_cache(maxsize=256)
def _round(seated: SeatedRound) -> Fragment:
    tables = [_table(table) for table in seated.tables]
    return Fragment(as_json({"tables": tables, "byes": seated.byes}))


def _table(table: SeatedTable) -> dict[str, Any]:
    return {
        "players": table.players,
        "state": _state(table),
        "points": [result.points for result in table.results],
        "scores": [result.score for result in table.results],
    }


def _state(table: SeatedTable) -> str:
    if table.is_over:
        return "waived" if table.is_waived else "over"
    return "playing" if table.is_begun else "waiting"


def table_keys(tournament: Tournament, token: str) -> list[list[str]]:
    """By round and table."""
    return [
        [table_key(token, Place(number, table)) for table in range(1, len(seated.tables) + 1)]
        for number, seated in enumerate(tournament.rounds, 1)
    ]


def standings_rows(tournament: Tournament) -> Iterator[list[Cell]]:
    """In the language that is being spoken."""
    headings: list[Cell] = [say(f"tournament.column.{name}") for name in _COLUMNS]
    for number in range(1, tournament.begun + 1):
        headings.append(say("tournament.column.round-points", {"round": number}))
        headings.append(say("tournament.column.round-score", {"round": number}))
    yield headings
    for row in standings(tournament):
        merit = [round(figure, _DECIMALS) if row.played else None for figure in row.averages]
        cells: list[Cell] = [row.rank, tournament.names[row.player], *merit, row.played, row.missed]
        for seated in tournament.rounds[: tournament.begun]:
            cells += _round_cells(seated, row.player)
        yield cells


def _round_cells(seated: SeatedRound, player: int) -> list[Cell]:
    if result := seated.results.get(player):
        return [result.points, result.score]
    if player not in seated.present:
        return [say("tournament.absent"), None]
    if player in seated.byes:
        return [say("tournament.bye"), None]
    (table,) = (table for table in seated.tables if player in table.players)
    return [say(f"tournament.state.{_state(table)}"), None]
