"""What a room's lists hold of its sheets and tournaments."""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from chaguan.club.season.counting import sheet_result
from chaguan.club.season.fingerprints import Fingerprint, fingerprint_of_sheet
from chaguan.club.season.results import MatchResult
from chaguan.club.sheet import Sheet
from chaguan.club.sheet_state import SheetState
from chaguan.club.tournament.state import Place
from chaguan.service.club.logs import LoggedSheet, LoggedTournament
from chaguan.service.membership.items import ItemLister, Summary

# Correcting one table of a tournament that counts lists every table's result again. So each is kept
# for as long as its sheet's state lives, with the rest of what it was made from.
_table_results: WeakKeyDictionary[SheetState, tuple[object, MatchResult]] = WeakKeyDictionary()


class SheetLister(ItemLister[LoggedSheet]):
    kind = "sheet"

    def progress(self, state: LoggedSheet) -> object:
        return state.sheet_state

    def is_over(self, state: LoggedSheet) -> bool:
        return state.sheet_state.is_over

    def summary(self, state: LoggedSheet) -> Summary:
        return _summary(state, state.sheet_state.sheet)

    def fingerprint(self, item_id: str, state: LoggedSheet) -> Fingerprint:
        origin = state.origin_at(item_id, "")
        fingerprint = fingerprint_of_sheet(state.sheet_state.summary, origin)
        return fingerprint._replace(members=state.members)

    def named(self, state: LoggedSheet) -> frozenset[int]:
        return state.named

    def results(self, item_id: str, state: LoggedSheet, at: float) -> Mapping[str, MatchResult]:
        sheet_state = state.sheet_state
        if not sheet_state.has_scores:
            return {}
        title = _title(state, sheet_state.sheet)
        return {item_id: sheet_result(self.kind, sheet_state, state.members, title, at)}


class TournamentLister(ItemLister[LoggedTournament]):
    """Each table that has scores is one match, under the id of its sheet."""

    kind = "tournament"

    def progress(self, state: LoggedTournament) -> object:
        return state.tournament

    def is_over(self, state: LoggedTournament) -> bool:
        return state.tournament.is_over

    def summary(self, state: LoggedTournament) -> Summary:
        return _summary(state, state.tournament.template)

    def fingerprint(self, item_id: str, state: LoggedTournament) -> Fingerprint:
        return Fingerprint(self.kind, state.origin_at(item_id, ""))

    def named(self, state: LoggedTournament) -> frozenset[int]:
        return state.named

    def results(
        self, item_id: str, state: LoggedTournament, at: float
    ) -> Mapping[str, MatchResult]:
        tournament = state.tournament
        title = _title(state, tournament.template)
        # As in the standings, a table that was written on before its round came up does not count.
        return {
            f"{item_id}-{Place(number, table_number)}": _table_result(
                table.sheet_state, state.members_seated(table), title, at
            )
            for number, seated in enumerate(tournament.rounds[: tournament.begun], 1)
            for table_number, table in enumerate(seated.tables, 1)
            if table.results
        }


def _table_result(
    state: SheetState, members: tuple[int, ...], title: str, at: float
) -> MatchResult:
    given = members, title, at
    kept = _table_results.get(state)
    if kept is None or kept[0] != given:
        kept = _table_results[state] = given, sheet_result("tournament", state, *given)
    return kept[1]


def _title(state: LoggedSheet | LoggedTournament, sheet: Sheet) -> str:
    return sheet.title or (state.placement.title if state.placement else "")


def _summary(state: LoggedSheet | LoggedTournament, sheet: Sheet) -> Summary:
    game, title = sheet.game, _title(state, sheet)
    rules, stake = game.options["rules"], sheet.options.get("stake")
    return Summary(game.name, rules, title, state.members, 0, state.has_scores, stake)
