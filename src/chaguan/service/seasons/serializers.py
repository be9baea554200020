"""A room's results as its pages get them. Members are numbers here, so no answer holds a name.

Each function is slow in a large room, and is called in a job. Amounts are exact decimals, as text.
"""

from collections.abc import Mapping
from math import ceil
from typing import Any, NamedTuple

from chaguan.club.room.state import MadePayment, Room
from chaguan.club.season import ratings
from chaguan.club.season.debts import Account, SeasonMoney
from chaguan.club.season.head_to_head import head_to_head
from chaguan.club.season.history import History, ListedMatch, by_rules
from chaguan.club.season.member_totals import member_totals
from chaguan.club.season.standings import Standing, league_table, running_totals
from chaguan.core.money import write_amount
from chaguan.service.seasons.cache import Rater
from chaguan.service.seasons.queries import MatchesQuery, StandingsQuery
from chaguan.service.wire import CompressedJson

MATCHES_ON_A_PAGE = 10
LEADERS_AT_A_GLANCE = 6

_GZIP_LEVEL = 3


class Glance(NamedTuple):
    """What the room's page needs for anybody. `for_member` picks out one caller's part."""

    heading: dict[str, Any]
    table: list[Standing]

    def for_member(self, member: int | None) -> dict[str, Any]:
        own = [row for row in self.table[LEADERS_AT_A_GLANCE:] if row.member == member]
        rows = self.table[:LEADERS_AT_A_GLANCE] + own
        return self.heading | {"rows": [_standing_json(row) for row in rows]}


class Unpaid(NamedTuple):
    """The balances that are not zero, by season and member. Settled seasons are left out."""

    balances: Mapping[int, Mapping[int, str]]

    def for_member(self, member: int) -> list[dict[str, Any]]:
        seasons = self.balances.items()
        return [{"season": number, "own": owed.get(member)} for number, owed in seasons]


def standings_json(history: History, season: int, query: StandingsQuery) -> CompressedJson:
    """Return what was played in a season, and the table and the chart of one game and rule set."""
    league = query.league(history.room.season(season).league)
    groups = by_rules(history.counted(season))

    def nearness(group: tuple[str, str]) -> tuple[bool, bool]:
        return group[0] == query.game, group == (query.game, query.rules)

    shown = max(groups, key=nearness, default=None)
    results = [] if shown is None else groups[shown]
    table = league_table(results, league)
    chart = running_totals(results, (row.member for row in table))
    played = [_played_json(group, len(matches)) for group, matches in groups.items()]
    return _compressed(
        history,
        played=played,
        shown=shown and _played_json(shown, len(results)),
        league=league,
        rows=[_standing_json(row) | {"line": chart.totals[row.member]} for row in table],
        steps={"played": chart.played, "times": chart.times},
    )


def glance(history: History) -> Glance:
    """Return the current season's table, for what was played most in it."""
    season = history.room.seasons[-1]
    groups = by_rules(history.counted(season.number))
    group, results = next(iter(groups.items()), (None, []))
    shown = group and _played_json(group, len(results))

    version, league = history.room.version, season.league
    heading = {"version": version, "season": season.number, "shown": shown, "league": league}
    return Glance(heading, league_table(results, league))


def debts_json(history: History, season: int) -> CompressedJson:
    """Return who owes whom, and the payments, newest first."""
    room, money = history.room, SeasonMoney(history, season)
    owed, accounts = money.debts(), money.accounts()
    return _compressed(
        history,
        season=season,
        debts=[debt._asdict() | {"amount": write_amount(debt.amount)} for debt in owed],
        accounts=[_account_json(member, account) for member, account in accounts.items()],
        payments=[_payment_json(room, each) for each in reversed(room.season(season).payments)],
    )


def unpaid(history: History) -> Unpaid:
    balances = {}
    for season in history.room.seasons:
        accounts = SeasonMoney(history, season.number).accounts().items()
        owed = {member: write_amount(each.balance) for member, each in accounts if each.balance}
        if owed:
            balances[season.number] = owed
    return Unpaid(balances)


def matches_json(history: History, query: MatchesQuery) -> CompressedJson:
    """Return a page of matches, newest first. A page past the end gives the last."""
    member = None if query.member is None else history.room.person(query.member).id
    matches = history.matches(query.season, member)
    pages = max(ceil(len(matches) / MATCHES_ON_A_PAGE), 1)
    page = min(query.page, pages)
    end = len(matches) - (page - 1) * MATCHES_ON_A_PAGE
    shown = reversed(matches[max(end - MATCHES_ON_A_PAGE, 0) : end])
    listed = [_match_json(match) for match in shown]
    return _compressed(history, count=len(matches), page=page, pages=pages, matches=listed)


def ratings_json(history: History, rater: Rater) -> CompressedJson:
    """Return each game's ratings, in the order of their ranks."""
    games = {
        game: [_rating_json(*row) for row in rows]
        for game, rows in ratings.ranked(rater.ratings(history)).items()
    }
    start, minimum = round(ratings.START), ratings.MATCHES_FOR_A_RANK
    return _compressed(history, start=start, minimum=minimum, games=games)


def member_json(history: History, number: int, season: int) -> CompressedJson:
    """Return a member's figures, in one season and in all, and their meetings in all."""
    member = history.room.person(number).id
    results = history.counted(None, member)
    in_season = member_totals(history.counted(season, member), member)
    figures = [
        group._asdict() | {"all_time": totals, "season": in_season.get(group)}
        for group, totals in member_totals(results, member).items()
    ]
    meetings = head_to_head(results, member)
    return _compressed(history, member=member, season=season, figures=figures, meetings=meetings)


def _compressed(history: History, **fields: object) -> CompressedJson:
    """Add the room's `version`, by which a page can tell that it lacks a member or a payment."""
    return CompressedJson.of({"version": history.room.version, **fields}, _GZIP_LEVEL)


def _played_json(group: tuple[str, str], matches: int) -> dict[str, Any]:
    return {"game": group[0], "rules": group[1], "matches": matches}


def _standing_json(row: Standing) -> dict[str, Any]:
    return row._asdict() | {"average": row.rounded_average}


def _account_json(member: int, account: Account) -> dict[str, Any]:
    amounts = {name: write_amount(amount) for name, amount in account._asdict().items()}
    return {"member": member, **amounts}


def _payment_json(room: Room, payment: MadePayment) -> dict[str, Any]:
    people = {part: room.person(getattr(payment, part)).id for part in ("payer", "payee", "by")}
    return payment._asdict() | people | {"amount": write_amount(payment.amount)}


def _match_json(match: ListedMatch) -> dict[str, Any]:
    """`item` is what deleting it would delete: for a tournament's table, the whole tournament."""
    match_id, result = match
    players = [
        {"member": each.member, "place": each.place, "score": each.score, "helped": each.helped}
        for each in sorted(result.players, key=lambda player: player.place)
    ]
    return result._asdict() | {"id": match_id, "item": match_id.split("-")[0], "players": players}


def _rating_json(member: int, rating: ratings.Rating, rank: int | None) -> dict[str, int | None]:
    shown = {"rating": round(rating.mu), "uncertainty": rating.uncertainty}
    return {"member": member, "rank": rank, **shown, "matches": rating.matches}
