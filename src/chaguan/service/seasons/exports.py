"""A room's results as CSV files. Each has one row of headings, and then one row for each fact."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import NamedTuple

from chaguan.club.files.csv_writer import Cell, Timestamp
from chaguan.club.room.state import Season
from chaguan.club.season.debts import SeasonMoney
from chaguan.club.season.head_to_head import head_to_head
from chaguan.club.season.history import History, by_rules
from chaguan.club.season.member_totals import member_totals
from chaguan.club.season.ratings import Ratings, ranked
from chaguan.club.season.results import MatchResult
from chaguan.club.season.standings import league_table
from chaguan.core.figures import label_key
from chaguan.core.money import worth, write_amount
from chaguan.core.words import in_language, say
from chaguan.service.club.serializers import csv_file
from chaguan.service.seasons.queries import ExportQuery
from chaguan.service.wire import Download

WriteTime = Callable[[float], str]
"""Writes a Unix time as the reader's date and time of day."""

_Rows = Iterator[list[Cell]]


class Export(NamedTuple):
    """What a file is written from, and for whom."""

    history: History
    query: ExportQuery
    write_time: WriteTime
    shows_money: bool
    ratings: Callable[[History], Ratings]

    @property
    def seasons(self) -> tuple[Season, ...]:
        room, number = self.history.room, self.query.season
        return room.seasons if number is None else (room.season(number),)

    @property
    def period(self) -> str:
        if self.query.season is None:
            return say("season.all-time")
        return _season_name(self.seasons[0])

    def person(self, member: int) -> list[Cell]:
        """Return a name and its number, since one who has left may share another's name."""
        person = self.history.room.person(member)
        return [person.name, person.id]

    def name(self, member: int) -> str:
        return self.history.room.person(member).name

    def time(self, at: float) -> Timestamp:
        return Timestamp(self.write_time(at))

    def own_results(self) -> Iterator[tuple[int, list[MatchResult]]]:
        """Yield each member's number, with their results in the period."""
        for member in self.history.room.members:
            yield member.id, self.history.counted(self.query.season, member.id)


def csv_of(name: str, export: Export) -> Download:
    """Write one of the `FILES`."""
    with in_language(export.query.language):
        period = "" if name in _TIMELESS else export.period
        title = f"{say(f'season.file.{name}')} {export.history.room.name} {period}"
        return csv_file(title, FILES[name](export))


def _standings(export: Export) -> _Rows:
    yield _headings(
        *("season", "game", "rules", "ranked-by", "rank", "name", "member", "matches", "firsts"),
        *("total", "average", "best", "best-of"),
    )
    for season in export.seasons:
        league = export.query.league(season.league)
        way = say(f"season.by.{league.by}", {"count": league.best})
        for played, results in by_rules(export.history.counted(season.number)).items():
            table: list[Cell] = [_season_name(season), *_game_and_rules(*played), way]
            for row in league_table(results, league):
                scores = row.total, row.rounded_average, row.best, min(league.best, row.matches)
                who = export.person(row.member)
                yield [*table, row.rank, *who, row.matches, row.firsts, *scores]


def _matches(export: Export) -> _Rows:
    """Yield a row for each player of each match, with those that count nowhere marked."""
    yield _headings(
        *("season", "date", "match", "kind", "title", "game", "rules", "counts", "bots"),
        *("name", "member", "place", "score", "deals", "helped"),
        *(("points", "stake", "won") if export.shows_money else ()),
    )
    for season in export.seasons:
        for match_id, result in export.history.matches(season.number):
            kind, counts = say(f"season.kind.{result.kind}"), _yes_or_no(len(result.players) > 1)
            match: list[Cell] = [_season_name(season), export.time(result.at), match_id, kind]
            played = _game_and_rules(result.game, result.rules)
            match += [result.title, *played, counts, result.bots]
            for player in result.players:
                own = player.place, player.score, player.deals, player.helped
                money = _money(player.balance, result.stake) if export.shows_money else []
                yield [*match, *export.person(player.member), *own, *money]


def _figures(export: Export) -> _Rows:
    yield _headings(
        "season", "name", "member", "game", "rules", "with-bots", "figure", "value", "share"
    )
    for member, results in export.own_results():
        for (game, rules, has_bots), totals in member_totals(results, member).items():
            group = [export.period, *export.person(member), *_game_and_rules(game, rules)]
            group.append(_yes_or_no(has_bots))
            for name in ("matches", "firsts", "deals", "total"):
                yield [*group, say(f"season.column.{name}"), getattr(totals, name), None]
            for figure in totals.figures:
                yield [*group, say(label_key(game, figure.name)), figure.value, figure.share]


def _head_to_head(export: Export) -> _Rows:
    yield _headings("season", "name", "member", "game", "against", "ahead", "level", "behind")
    for member, results in export.own_results():
        who = [export.period, *export.person(member)]
        for game, other, *outcomes in head_to_head(results, member):
            yield [*who, say(f"{game}.name"), export.name(other), *outcomes]


def _ratings(export: Export) -> _Rows:
    yield _headings("game", "rank", "name", "member", "rating", "uncertainty", "matches")
    for game, rows in ranked(export.ratings(export.history)).items():
        for member, rating, rank in rows:
            figures = round(rating.mu), rating.uncertainty, rating.matches
            yield [say(f"{game}.name"), rank, *export.person(member), *figures]


def _members(export: Export) -> _Rows:
    yield _headings("name", "member", "role", "has-left", "matches", "last-played")
    for member in export.history.room.members:
        if member.merged_into is None:
            results = export.history.counted(None, member.id)
            standing = say(f"season.role.{member.role}"), _yes_or_no(member.has_gone)
            last = export.time(results[-1].at) if results else None
            yield [*export.person(member.id), *standing, len(results), last]


def _debts(export: Export) -> _Rows:
    yield _headings("season", "payer", "payee", "amount")
    for season in export.seasons:
        for payer, payee, amount in SeasonMoney(export.history, season.number).debts():
            yield [_season_name(season), export.name(payer), export.name(payee), _amount(amount)]


def _payments(export: Export) -> _Rows:
    yield _headings("season", "date", "payer", "payee", "amount", "marked-by")
    for season in export.seasons:
        for _, payer, payee, amount, at, by in season.payments:
            payment = export.name(payer), export.name(payee), _amount(amount)
            yield [_season_name(season), export.time(at), *payment, export.name(by)]


def _accounts(export: Export) -> _Rows:
    yield _headings("season", "name", "member", "won", "paid", "received", "balance")
    for season in export.seasons:
        for member, account in SeasonMoney(export.history, season.number).accounts().items():
            yield [_season_name(season), *export.person(member), *map(_amount, account)]


MONEY_FILES = {"debts": _debts, "payments": _payments, "accounts": _accounts}
"""Only members may have these."""
FILES = {
    "standings": _standings,
    "matches": _matches,
    "figures": _figures,
    "head-to-head": _head_to_head,
    "ratings": _ratings,
    "members": _members,
    **MONEY_FILES,
}
_TIMELESS = ("ratings", "members")


def _headings(*names: str) -> list[Cell]:
    return [say(f"season.column.{name}") for name in names]


def _season_name(season: Season) -> str:
    return season.name or say("season.numbered", {"number": season.number})


def _game_and_rules(game: str, rules: str) -> list[Cell]:
    return [say(f"{game}.name"), say(f"{game}.rules.{rules}")]


def _yes_or_no(truth: bool) -> str:
    return say("season.yes" if truth else "season.no")


def _money(points: int, stake: str | None) -> list[Cell]:
    if stake is None:
        return [points, None, None]
    return [points, Decimal(stake), _amount(worth(points, stake))]


def _amount(amount: Decimal) -> Decimal:
    return Decimal(write_amount(amount))
