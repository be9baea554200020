"""League tables, the chart, ratings and head-to-head, from results made by hand."""

import random

import pytest
from openskill.models import BradleyTerryFull

from chaguan.club.room.state import League
from chaguan.club.season import ratings
from chaguan.club.season.head_to_head import Meetings, head_to_head
from chaguan.club.season.history import History, by_rules
from chaguan.club.season.member_totals import member_totals
from chaguan.club.season.ratings import RatedMatches, Rating
from chaguan.club.season.standings import league_table, running_totals
from tests.rooms.results import history_of, result, room_of

EVENINGS = [
    result({1: 10, 2: -4, 3: -6}),
    result({1: -9, 2: 5, 3: 4}),
    result({1: 0, 2: 0, 3: -3, 4: 3}),
]


def merge(member, into):
    return {"do": "merge", "member": member, "into": into, "link_of": into, "role": "member"}


def random_results(luck, count, members):
    for at in range(count):
        scores = [luck.randint(-9, 9) for _ in range(3)]
        players = luck.sample(range(1, members + 1), 4)
        yield result(dict(zip(players, [*scores, -sum(scores)], strict=True)), at=at)


@pytest.mark.parametrize(
    ("league", "ranks"),
    [
        (League("total"), [(4, 1), (1, 2), (2, 2), (3, 4)]),
        (League("average", minimum=2), [(1, 1), (2, 1), (3, 3), (4, None)]),
        (League("best", best=1), [(1, 1), (2, 2), (3, 3), (4, 4)]),
        (League("best", best=2), [(1, 1), (2, 2), (4, 3), (3, 4)]),
    ],
)
def test_a_league_ranks_its_own_way_and_ties_share_a_rank(league, ranks):
    table = league_table(EVENINGS, league)
    assert [(row.member, row.rank) for row in table] == ranks
    taken = [rank for _, rank in ranks]
    assert [row.is_tied for row in table] == [taken.count(rank) > 1 for rank in taken]


def test_averages_are_compared_before_they_are_rounded():
    first = [result({1: 1, 3: -1})] + [result({1: 0, 3: 0})] * 300
    second = [result({2: 1, 3: -1})] + [result({2: 0, 3: 0})] * 299
    table = league_table(first + second, League("average"))
    assert [(row.member, row.rank, row.rounded_average) for row in table[:2]] == [
        (2, 1, 0),
        (1, 2, 0),
    ]


def test_a_first_place_takes_ones_own_play_and_somebody_behind():
    results = [result({1: 5, 2: -5}), result({1: 5, 2: -5}, helped=[1]), result({1: 0, 2: 0})]
    assert [row.firsts for row in league_table(results, League())] == [1, 0]


def test_a_match_is_in_the_season_of_its_time_and_one_person_counts_nowhere():
    room = room_of(2, {"do": "close-season", "season": 1, "title": ""})
    results = [result({1: 1, 2: -1}, at=at) for at in (100.0, -5.0, 99.0)]
    history = history_of(room, *results, result({1: 0}, at=101.0, bots=3))
    assert [each.at for each in history.counted(1)] == [-5, 99]
    assert [each.at for each in history.counted(2)] == [100]
    assert [each.at for _, each in history.matches(2, member=1)] == [100, 101]


def test_a_tournaments_rounds_are_in_the_order_of_play():
    ids = ["t-1-2", "t-1-10", "t-2-1", "t-10-1"]
    history = History(room_of(2), {each: result({1: 1, 2: -1}) for each in sorted(ids)})
    assert [match_id for match_id, _ in history.matches()] == ids


def test_merged_members_are_one_even_if_they_sat_at_one_table():
    history = history_of(room_of(4, merge(4, 3), merge(3, 1)), *EVENINGS)
    table = league_table(history.counted(), League())
    assert [(row.member, row.matches, row.total) for row in table] == [(2, 3, 1), (1, 3, -1)]


def test_rule_sets_and_matches_with_bots_are_kept_apart():
    usual, other = result({1: 1, 2: -1}), result({1: 64, 2: -64}, rules="hong-kong")
    assert list(by_rules([other, usual, usual])) == [
        ("mahjong", "simple"),
        ("mahjong", "hong-kong"),
    ]
    with_bots = usual._replace(bots=2)
    totals = member_totals([with_bots, with_bots, with_bots, usual, usual, other], 1)
    assert [(*group[1:], tally.total) for group, tally in totals.items()] == [
        ("simple", False, 2),
        ("hong-kong", False, 64),
        ("simple", True, 3),
    ]


def test_a_figure_is_shown_as_its_game_declares():
    def won(**figures):
        match = result({1: 1, 2: -1}, rules="hong-kong")
        return match._replace(players=(match.players[0]._replace(figures=figures),))

    results = [won(wins=2, faan=8, **{"biggest-hand": 5}), won(wins=1, faan=3), won()]
    (tally,) = member_totals(results, 1).values()
    shown = {name: (value, share) for name, value, share, _ in tally.figures}
    assert (shown["wins"], shown["faan"]) == ((3, 0.25), (3.67, None))
    assert shown["biggest-hand"] == (5, None)
    (nothing,) = member_totals([won()], 1).values()
    assert ("faan", None, None, None) in nothing.figures
    assert "biggest-hand" not in [name for name, *_ in nothing.figures]


def test_a_short_season_has_a_step_for_each_match():
    chart = running_totals(EVENINGS, [1, 2, 3, 4])
    assert chart.played == [1, 2, 3]
    assert (chart.totals[1], chart.totals[4]) == ([10, 1, 1], [0, 0, 3])


def test_a_large_seasons_chart_is_small_and_ends_at_the_totals():
    results = list(random_results(random.Random(1), 1001, 200))
    chart = running_totals(results, range(1, 201))
    assert (len(chart.played), chart.played[-1]) == (30, 1001)
    totals = {row.member: row.total for row in league_table(results, League())}
    assert {member: line[-1] for member, line in chart.totals.items()} == totals


def test_head_to_head_is_the_same_from_both_sides_and_help_wins_nothing():
    results = [*EVENINGS, result({1: 5, 2: -5}, helped=[1]), result({1: -5, 2: 5}, helped=[1])]
    assert head_to_head(results, 1)[0] == Meetings("mahjong", 2, ahead=1, level=1, behind=2)
    assert head_to_head(results, 2)[0] == Meetings("mahjong", 1, ahead=2, level=1, behind=1)


def test_ratings_are_openskills_defaults_on_another_scale_and_ties_are_level():
    match = result({1: -1, 2: 3, 3: -1, 4: -1})
    rated = RatedMatches().updated([match]).ratings
    model = BradleyTerryFull()
    expected = model.rate([[model.rating()] for _ in range(4)], scores=[-1, 3, -1, -1])
    for member, (theirs,) in enumerate(expected, 1):
        ours = rated["mahjong", member]
        assert ours == pytest.approx((1500 + 30 * (theirs.mu - 25), 30 * theirs.sigma, 1))
    assert rated["mahjong", 1] == rated["mahjong", 4]


def test_a_rating_from_few_matches_has_no_rank_and_never_leads():
    mus_and_matches = [(1900, 1), (1400, 4), (1450, 5), (1600.2, 5), (1599.9, 30), (1700, 4)]
    rated = {
        ("mahjong", member): Rating(mu, matches=matches)
        for member, (mu, matches) in enumerate(mus_and_matches, 1)
    }
    listed = [(row.member, row.rank) for row in ratings.ranked(rated)["mahjong"]]
    assert listed == [(4, 1), (5, 1), (3, 3), (6, None), (2, None), (1, None)]


def test_a_helped_match_can_lower_a_rating_but_not_raise_it():
    rated = RatedMatches().updated([result({1: 5, 2: -5}, helped=[1, 2])]).ratings
    assert rated["mahjong", 1] == Rating(matches=1)
    assert rated["mahjong", 2].mu < ratings.START


def test_ratings_that_are_kept_up_equal_those_made_afresh(monkeypatch):
    monkeypatch.setattr(ratings, "MATCHES_BETWEEN_CHECKPOINTS", 5)
    luck = random.Random(2)
    results, kept = [], RatedMatches()
    for new in random_results(luck, 60, 6):
        place = luck.randint(0, len(results))
        edits = [[*results, new], results[:-1], results[:place] + results[place + 1 :]]
        edits.append([*results[:place], new, *results[place:]])
        (results,) = luck.choices(edits, weights=[5, 1, 1, 2])
        kept = kept.updated(results)
        assert kept.ratings == RatedMatches().updated(results).ratings


def test_a_new_result_is_the_only_one_rated(monkeypatch):
    *earlier, newest = random_results(random.Random(3), 300, 6)
    kept, rated = RatedMatches().updated(earlier), []
    monkeypatch.setattr(ratings, "_rate", lambda _, match: rated.append(match))
    kept.updated([*earlier, newest])
    assert rated == [newest]
