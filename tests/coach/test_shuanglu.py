from itertools import islice

import pytest

import chaguan
from chaguan import coach
from chaguan.coach.reasons import Reason
from chaguan.games.shuanglu.coach.helps import shots_at
from chaguan.games.shuanglu.coach.reasons import explain
from chaguan.games.shuanglu.rules.board import BAR, Board, from_the_other_end
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.turns import turn_for
from tests.extent import usually
from tests.games.test_shuanglu import START, board
from tests.playing import every_game, label, played_deal

GAMES = [game for game in every_game() if game.name == "shuanglu"]
GAMES.append(chaguan.load("shuanglu", rules="xiazan", reading="english", stack_limit=5))


def described(state, action):
    view = state.view(state.to_act[0])
    return Reason(explain(view, view.read_action(action)))


def shots_by_listing_every_play(variant, position):
    shots = {}
    for throw in variant.throws:
        plays = turn_for(variant, position.turned(), throw).plays.values()
        hit = {step.end for play in plays for step in play.steps if step.hits}
        for point in map(from_the_other_end, hit):
            shots[point] = shots.get(point, 0) + 1
    return shots


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_shots_are_the_throws_with_a_legal_play_that_hits(game):
    variant = rule_set(game.options)
    boards = [Board(*state.horses) for state in played_deal(game, 1)[4:]]
    # With enemies on the bar the rules are at their subtlest, and the plays are few to list.
    boards.sort(key=lambda each: (1 not in each.own[1:BAR], -each.enemy[BAR]))
    count = usually(3, thoroughly=80) if variant.dice == 2 else usually(1, thoroughly=8)
    for position in islice(boards, count):
        assert shots_at(variant, position) == shots_by_listing_every_play(variant, position)


def test_the_best_opening_three_one_makes_a_beam():
    best = coach.hint(board(START, START, "31").view(0))[0]
    assert best.action == "8/5 6/5"
    assert best.reason.startswith("makes a beam on 5; ")
    assert best.reason.endswith("; leaves no horse that the next throw can hit")


def test_a_horse_one_point_from_an_enemy_is_hit_by_eleven_throws():
    state = board("9:1 6:4 5:5 4:5", "24:1 6:5 5:5 4:4", "43")
    assert described(state, "9/5 5/2").endswith(
        "leaves a lone horse on 2 that 11 throws in 36 can hit"
    )


def test_a_hit_says_what_it_costs_the_enemy():
    state = board(START, "24:2 13:4 8:3 7:1 6:5", "61")
    assert described(state, "24/18 24/23").startswith("hits on 18, setting that horse back by 18")


def test_a_winning_play_is_worth_what_it_pays():
    state = board("2:1 1:1", "6:5 5:5 4:5", "21")
    best = coach.hint(state.view(0))[0]
    assert (best.reason, best.value) == ("wins the game", state.play(0, best.action).returns[0])


def test_a_race_is_told_in_pips():
    state = board("6:2 1:1", "5:3", "61")
    assert described(state, "6/off 1/off") == "bears off 2 horses; leaves 6 pips to go against 15"
