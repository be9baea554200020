"""Each help, beside what the real rules and the hidden tiles say."""

from collections import Counter
from dataclasses import replace

import pytest

import chaguan
from chaguan.coach.hints import helps
from chaguan.core.frozen import put
from chaguan.games.mahjong.hands.tiles import KINDS, in_order
from chaguan.games.shuanglu.rules.board import write_place
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.turns import after_steps, turn_for
from tests.extent import usually
from tests.games.test_shuanglu_variants import board
from tests.playing import every_game, label, played_deal

SEEDS = usually([2], thoroughly=range(2, 8))
OTHER_HANDS = ["147s147p2345678m", "369s369p2345678m", "258s258p2345678p"]


def games_of(name):
    return [game for game in every_game() if game.name == name]


def positions(game):
    return [state for seed in SEEDS for state in played_deal(game, seed)[:-1]]


def counted(view, name, so_far=""):
    return helps(view, [name], so_far)[name]


@pytest.mark.parametrize("game", games_of("mahjong")[:3], ids=label)
def test_the_unseen_tiles_are_those_in_the_wall_and_the_other_hands(game):
    for state in positions(game)[::5]:
        hidden = Counter(state.wall + sum(state.hands[1:], ()))
        assert counted(state.view(0), "unseen") == {kind: hidden[kind] for kind in KINDS}


def how_it_wins(state, seat, tile):
    """Ask the rules how the tile would win in mid-wall. Return None if it is of no use."""
    feeder = (seat + 1) % 4
    plain = replace(
        state,
        wall=("1z",) * 9,
        discards=put(state.discards, feeder, ("1z", tile)),
        answers=(None,) * 4,
        flower_wins=(False,) * 4,
        is_replacement=False,
    )
    fed = replace(plain, phase="asking", turn=feeder)
    hands = put(state.hands, seat, in_order((*state.hands[seat], tile)))
    drawn = replace(plain, phase="drawn", turn=seat, hands=hands, latest=tile)
    if state.hands[seat].count(tile) == 4 or drawn.view(seat).win_in_sight is None:
        return None
    if "win" in fed.legal_actions(seat):
        return "either"
    return "drawn" if "win" in drawn.legal_actions(seat) else "neither"


def check_waits(state, seat):
    """Return the waits, now or after each discard, as their tiles and how they win."""
    view = state.view(seat)
    waits, unseen = counted(view, "waits"), counted(view, "unseen")
    discards = [action for action in view.legal_actions if action.verb == "discard"]
    cases = [(state.play(seat, each), waits.after.get(each.tiles[0], ())) for each in discards]
    found = {}
    for position, claimed in cases or [(state, waits.now)]:
        ways = {tile: how_it_wins(position, seat, tile) for tile in KINDS}
        assert list(claimed) == [(tile, unseen[tile], way) for tile, way in ways.items() if way]
        found |= {wait.tile: wait.wins for wait in claimed}
    return found


@pytest.mark.parametrize("game", games_of("mahjong"), ids=label)
def test_the_waits_are_those_that_the_rules_would_let_win(game):
    found = {}
    for seed in SEEDS:
        deal = played_deal(game, seed)
        for state in usually(deal[-2:-1], thoroughly=deal[-50:-1:3]):
            for seat in range(4):
                found |= check_waits(state, seat)
    assert found


def holding(hand, **options):
    game = chaguan.load("mahjong", rules="hong-kong", **options)
    return game.setup(hands=[hand, *OTHER_HANDS], wall="9m 9m 9s", dealer=0)


@pytest.mark.parametrize(
    ("hand", "min_faan", "expected"),
    [
        ("234m345p345s78s11z7z", 3, {"6s": "either", "9s": "either"}),
        ("234m345p345s78s11z7z", 4, {"6s": "drawn", "9s": "drawn"}),
        ("234m345p345s78s11z7z", 5, {"6s": "neither", "9s": "neither"}),
        ("234m345p345s22z55z7z", 3, {"2z": "drawn", "5z": "either"}),
        ("19m19p19s1134567z5s", 3, {"2z": "either"}),
    ],
)
def test_a_wait_under_the_minimum_says_so(hand, min_faan, expected):
    assert check_waits(holding(hand, min_faan=min_faan), 0) == expected


def test_a_win_that_was_passed_can_only_be_drawn():
    ready = holding("234m345p345s78s11z7z").play(0, "discard 7z")
    passed = replace(ready, passed_wins=put(ready.passed_wins, 0, ("6s",)))
    assert check_waits(passed, 0) == {"6s": "drawn", "9s": "either"}


@pytest.mark.parametrize("game", games_of("heaven-nine")[:2], ids=label)
def test_the_tiles_not_yet_shown_are_in_other_hands_or_face_down(game):
    for state in positions(game):
        view = state.view(0)
        shown_up = Counter(code for event in view.history for code in event.values.get("tiles", ()))
        every_tile = Counter(sum(game.deal(0).hands, ()))
        unshown = counted(view, "unshown")
        left = Counter(dict(unshown["scholars"] + unshown["knights"]))
        assert +left == every_tile - shown_up - Counter(view.hand)
        assert Counter(sum(state.hands[1:], ())) <= left
        assert [tile for tile, _ in unshown["knights"]] == list(sum(view.knights, ()))


def hits_by_the_rules(variant, position):
    """Return, by point, the throws after which some legal play leaves its horse hit."""
    hits = Counter()
    for throw in variant.throws:
        plays = turn_for(variant, position.turned(), tuple(sorted(throw))).plays.values()
        hits.update({25 - step.end for play in plays for step in play.steps if step.hits})
    return hits


@pytest.mark.parametrize(
    "rules",
    usually(["ping", "sijiaba"], thoroughly=["ping", "sijiaba", "luoying", "dashi", "buda"]),
)
def test_the_chances_of_being_hit_follow_each_step_of_a_turn(rules):
    dice = "332" if rules == "dashi" else "52"
    view = board(rules, "bar:1 10:2 6:2", "bar:1 24:1 18:2 9:1", dice).view(0)
    variant, turn = rule_set(view.options), view.open_turn()
    answers = set()
    for play in turn.plays.values():
        for made in (play.steps[:count] for count in range(len(play.steps) + 1)):
            so_far = " ".join(f"{write_place(step.start)}/{write_place(step.end)}" for step in made)
            shots = counted(view, "shots", so_far)
            position = after_steps(turn.first.board, made)
            assert dict(shots.at) == hits_by_the_rules(variant, position), so_far
            assert shots.throws == len(variant.throws)
            answers.add(shots)
    assert (len(answers) > 2) == variant.hits


@pytest.mark.parametrize(
    ("seat", "name", "so_far", "code"),
    [
        (0, "waits", "", "no-such-help"),
        (0, "shots", "13/9", "no-such-steps"),
        (0, "shots", "13/8 13/11 8/6", "no-such-steps"),
        (0, "shots", "tea", "no-such-steps"),
        (1, "shots", "13/8", "not-your-turn"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(seat, name, so_far, code):
    with pytest.raises(chaguan.InvalidInput) as refusal:
        counted(board("ping", "13:2", "24:2", "52").view(seat), name, so_far)
    assert refusal.value.code == code
