"""A tournament's edits, seating and standings, without a server."""

import json
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from chaguan.club.sheet_changes import read_change
from chaguan.club.tournament import edits
from chaguan.club.tournament.standings import standings
from chaguan.club.tournament.state import Place, new_tournament
from chaguan.core.errors import Refusal
from chaguan.service.club.logs import LoggedTournament
from chaguan.service.context import Entry
from tests.club.organiser import expected_standings

GOLDEN = Path(__file__).parents[1] / "golden" / "tournament-log.json"


class LocalTournament:
    """Runs a tournament as the server would, but in memory."""

    def __init__(self, count, rounds, game="mahjong", **options):
        self.version = 0
        self.now = new_tournament(game, options)
        names = [f"Player {number}" for number in range(count)]
        self._store(edits.first_plan(self.now, "Evening", names, rounds))

    def _store(self, plan):
        self.version += 1
        self.now = self.now.after(edits.seat_plan(self.now, plan), self.version)

    def edit(self, do, **details):
        self._store(edits.read_edit(self.now, {"do": do, "seen": self.now.version, **details}))

    def attend(self, from_round, arrive=(), leave=(), come_back=()):
        self.edit("attend", from_round=from_round, arrive=arrive, leave=leave, come_back=come_back)

    def change(self, place, do, **details):
        state = self.now.table_at(place).sheet_state
        change = read_change(state, {"do": do, "seen": state.version, **details})
        self.version += 1
        self.now = self.now.with_sheet(place, state.after(change, self.version))

    def score(self, place, scores):
        """Finish a table, and give its scores by player."""
        self.change(place, "add", entry={"kind": "adjustment", "scores": scores})
        self.change(place, "finish")
        return dict(zip(self.now.table_at(place).players, scores, strict=True))

    def play(self, number, luck):
        """Finish every table of a round, with scores so small that many are level."""
        for table in range(1, len(self.now.rounds[number - 1].tables) + 1):
            scores = [luck.randint(-1, 1) for _ in range(self.now.table_size - 1)]
            yield self.score(Place(number, table), [*scores, -sum(scores)])

    @property
    def seating(self):
        return [seated.seating for seated in self.now.rounds]

    @property
    def ranked(self):
        return {row.player: (row.rank, *row.averages) for row in standings(self.now) if row.rank}


def refusal(code, do, *arguments, **details):
    with pytest.raises(Refusal) as raised:
        do(*arguments, **details)
    assert raised.value.code == code
    return str(raised.value)


def test_sixteen_players_all_meet_once_in_five_rounds():
    tables = [table for one in LocalTournament(16, 5).seating for table in one.tables]
    pairs = [pair for table in tables for pair in combinations(sorted(table), 2)]
    assert sorted(pairs) == list(combinations(range(16), 2))


def test_the_standings_of_one_round_by_hand():
    cup = LocalTournament(13, 2)
    first = [*cup.score(Place(1, 1), [10, 10, -5, -15])]
    second = [*cup.score(Place(1, 2), [30, 10, -15, -25])]
    assert cup.ranked == {
        second[0]: (1, 3, 30, 1),
        first[0]: (2, 2.5, 10, 1),
        first[1]: (2, 2.5, 10, 1),
        second[1]: (4, 2, 10, 0),
        first[2]: (5, 1, -5, 0),
        second[2]: (6, 1, -15, 0),
        first[3]: (7, 0, -15, 0),
        second[3]: (8, 0, -25, 0),
    }
    assert [row.rank for row in standings(cup.now)] == [1, 2, 2, 4, 5, 6, 7, 8, *[None] * 5]


def test_wins_break_ties_in_points_and_score():
    cup = LocalTournament(4, 2)
    for number, scores in enumerate([[3, 1, -1, -3], [-3, -1, 1, 3]], 1):
        players = cup.now.table_at(Place(number, 1)).players
        cup.score(Place(number, 1), [scores[player] for player in players])
    once, never = (1, 1.5, 0, 0.5), (3, 1.5, 0, 0)
    assert cup.ranked == {0: once, 1: never, 2: never, 3: once}


def test_a_bye_neither_helps_nor_harms():
    cup = LocalTournament(5, 3)
    for number, seating in enumerate(cup.seating, 1):
        cup.score(Place(number, 1), [0, 0, 0, 0])
        assert len(seating.byes) == 1
    assert cup.ranked == dict.fromkeys(range(5), (1, 1.5, 0, 1))
    assert {row.played for row in standings(cup.now)} == {2, 3}


@pytest.mark.parametrize(
    ("game", "options"),
    [("mahjong", {}), ("heaven-nine", {}), ("ta-gou-ta-doi", {"players": 3})],
)
def test_standings_agree_with_an_independent_calculation_as_people_come_and_go(game, options):
    cup, luck = LocalTournament(13, 6, game, **options), random.Random(game)
    news = {2: {"arrive": ["Late", "Later"]}, 3: {"leave": [0, 5]}, 5: {"come_back": [5]}}
    tables = []
    for number in range(1, 7):
        cup.attend(number, **news.get(number, {}))
        tables += cup.play(number, luck)
    assert cup.ranked == expected_standings(tables, missed={13: 1, 14: 1, 0: 4, 5: 2})
    assert cup.now.is_over


def test_shuanglu_seats_two_and_games_won_come_before_tokens():
    cup = LocalTournament(5, 2, "shuanglu", games=3)
    assert [(len(one.tables), len(one.byes)) for one in cup.seating] == [(2, 1)] * 2
    place = Place(1, 1)
    cup.change(place, "add", entry={"kind": "adjustment", "scores": [0, 9]})
    for _ in range(2):
        cup.change(place, "add", entry={"winner": 0, "way": "single"})
    white, black = cup.now.table_at(place).players
    assert cup.ranked == {white: (1, 1, -7, 1), black: (2, 0, 7, 0)}
    assert cup.now.table_at(place).is_over


@pytest.mark.parametrize("players", [5, 7, 10, 18])
def test_nobody_sits_out_twice_before_everybody_has_once(players):
    cup = LocalTournament(players, 3)
    cup.edit("set-up", title="", rounds=8)
    byes = Counter(dict.fromkeys(range(players), 0))
    for seating in cup.seating:
        byes.update(seating.byes)
        assert max(byes.values()) - min(byes.values()) <= 1


def test_a_dropout_leaves_the_rounds_played_and_the_rest_are_seated_again():
    cup = LocalTournament(16, 5)
    tables = [*cup.play(1, random.Random(1)), cup.score(Place(2, 3), [3, -1, -1, -1])]
    before = cup.seating
    assert "Round 2 has begun" in refusal("tournament.round-begun", cup.attend, 2, leave=[7])
    cup.attend(3, leave=[7])
    assert cup.seating[:2] == before[:2]
    assert cup.ranked == expected_standings(tables)
    for seating in cup.seating[2:]:
        everybody = [*seating.byes, *(player for table in seating.tables for player in table)]
        assert sorted(everybody) == [player for player in range(16) if player != 7]
    byes = [player for seating in cup.seating for player in seating.byes]
    assert len(byes) == len(set(byes)) == 9


def test_only_those_who_have_gone_for_good_are_marked_as_having_left():
    cup, luck = LocalTournament(8, 3), random.Random(1)
    cup.attend(2, leave=[0, 1])
    cup.attend(3, arrive=["Late"], leave=[2], come_back=[1])
    for number, gone in enumerate([set(), {0}, {0, 2}], 1):
        assert {row.player for row in standings(cup.now) if row.has_left} == gone
        list(cup.play(number, luck))
    assert {row.player for row in standings(cup.now) if row.has_left} == {0, 2}


def test_eight_players_and_then_four_more_give_three_tables():
    cup = LocalTournament(8, 3)
    cup.attend(2, arrive=["Ann", "Bo", "Cy", "Di"])
    assert [(len(one.tables), one.byes) for one in cup.seating] == [(2, ()), (3, ()), (3, ())]
    cup.attend(1, come_back=[8, 9, 10, 11])
    assert [len(one.tables) for one in cup.seating] == [3, 3, 3]


def test_notice_of_leaving_outlasts_an_earlier_arrival():
    cup = LocalTournament(9, 4)
    cup.attend(4, leave=[0])
    cup.attend(2, arrive=["Late"])
    present = [(0 in seated.present, 9 in seated.present) for seated in cup.now.rounds]
    assert present == [(True, False), (True, True), (True, True), (False, True)]


def test_a_name_a_title_and_the_number_of_rounds_move_nobody():
    cup = LocalTournament(9, 3)
    player, *_ = cup.score(Place(1, 1), [3, -1, -1, -1])
    seating, ranked = cup.seating, cup.ranked
    cup.edit("rename", player=player, name="  東，南 ")
    cup.edit("set-up", title="Cup", rounds=5)
    assert (cup.seating[:3], cup.ranked) == (seating, ranked)
    sheet = cup.now.table_at(Place(1, 1)).sheet_state.sheet
    assert (sheet.players[0], sheet.title) == ("東，南", "Cup")
    cup.edit("set-up", title="Cup", rounds=2)
    assert cup.seating == seating[:2]


def test_an_entry_on_the_wrong_sheet_ties_the_seating_only_until_it_is_struck():
    cup = LocalTournament(8, 3)
    cup.change(Place(3, 1), "add", entry={"winner": 0})
    refusal("tournament.scores-ahead", cup.edit, "set-up", title="", rounds=2)
    cup.change(Place(3, 1), "strike", line=1)
    cup.attend(1, leave=[0])
    assert (cup.now.current, cup.ranked) == (1, {})


def test_the_next_round_comes_up_when_the_last_table_is_over():
    cup = LocalTournament(8, 2)
    played = cup.score(Place(1, 1), [3, -1, -1, -1])
    assert cup.now.current == 1
    cup.change(Place(1, 2), "finish")
    assert (cup.now.current, cup.ranked.keys()) == (2, played.keys())


def test_what_cannot_be_is_refused_with_its_cause(monkeypatch):
    cup = LocalTournament(5, 2)
    before = cup.now
    twin = ["ＰＬＡＹＥＲ  1"]
    assert "ＰＬＡＹＥＲ 1" in refusal("tournament.same-name", cup.attend, 1, arrive=twin)
    refusal("tournament.same-name", cup.edit, "rename", player=0, name="player 1")
    assert "3 for round 2" in refusal("tournament.too-few", cup.attend, 2, leave=[0, 1])
    refusal("tournament.comes-and-goes", cup.attend, 1, leave=[2], come_back=[2])
    crowd = [f"Guest {number}" for number in range(edits.MAX_PLAYERS - 4)]
    assert "401" in refusal("tournament.too-many", cup.attend, 1, arrive=crowd)
    for details in ({"from_round": 3}, {"from_round": 0}, {"from_round": 1, "leave": [5]}):
        with pytest.raises(Refusal, match=r"from_round|player"):
            cup.attend(**details)
    with pytest.raises(Refusal, match="20"):
        cup.edit("set-up", title="", rounds=21)
    monkeypatch.setattr(edits, "MAX_EDITS", 0)
    refusal("tournament.too-many-edits", cup.attend, 1, leave=[0])
    assert cup.now is before


def test_a_log_that_an_earlier_release_stored_opens_without_being_seated_again(monkeypatch):
    monkeypatch.delattr(edits, "reseat")
    stored = json.loads(GOLDEN.read_text(encoding="utf-8"))
    first, *rest = (Entry(*entry) for entry in stored["log"])
    logged = LoggedTournament.opened(first)
    for number, entry in enumerate(rest, 1):
        logged = logged.after(entry, number)

    names, rounds = logged.tournament.names, logged.tournament.rounds
    seating = [
        [list(table.sheet_state.sheet.players) for table in seated.tables] for seated in rounds
    ]
    assert seating == stored["seating"]
    rows = [[row.rank, names[row.player], *row.averages] for row in standings(logged.tournament)]
    assert rows == stored["standings"]
    assert all(logged.keys.opens("3-2", key) for key in stored["keys-to-round-3-table-2"])


def test_a_table_that_plays_on_is_waited_for():
    cup, place = LocalTournament(4, 1, deals=1), Place(1, 1)
    cup.change(place, "add", entry={"winner": 1})
    assert cup.now.is_over
    cup.change(place, "reopen")
    cup.change(place, "add", entry={"winner": 2})
    assert not cup.now.is_over
    cup.change(place, "finish")
    assert cup.now.is_over
