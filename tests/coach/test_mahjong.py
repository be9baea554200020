"""What the coach makes of mahjong: chosen positions, and the truth of its reasons."""

import random
import subprocess
import sys
from collections import Counter
from statistics import fmean

import pytest

import chaguan
from benchmarks.coach import IN_ORDER, Row, reviews_of
from chaguan.coach import hint
from chaguan.coach.evaluation import evaluate, smallest_mistake
from chaguan.coach.reasons import Reason, reason_for
from chaguan.core.words import LANGUAGES, in_language
from chaguan.games.mahjong.coach.evaluation import stake
from chaguan.games.mahjong.coach.reasons import explain
from chaguan.games.mahjong.hands.tiles import COPIES, read_tiles
from tests.coach.mahjong_facts import Facts
from tests.extent import usually
from tests.games.test_why_not import answers
from tests.playing import every_game, label, played_deal

GAMES = [game for game in every_game() if game.name == "mahjong"]
IDLE = ("147m147p147s1234z", "258m258p258s1234z", "369m369p369s1234z")
WALL = "123456789m 123456789p 123456789s"
HONG_KONG = {"rules": "hong-kong", "flowers": False}


def position(hand, more="", *, others=IDLE, wall=WALL, **options):
    """Set up a hand for East after one discard, so that no win is a heavenly one."""
    hands = " | ".join([hand, *others])
    more = more if "discards=" in more else f"{more}; discards=- | 6z | - | -".lstrip("; ")
    game = chaguan.load("mahjong", **options)
    return game.from_text(f"mahjong; hands={hands}; wall={wall}; {more}").view(0)


def offered(tile, hand, more="", **options):
    """Have the seat on the left discard the tile."""
    asking = f"turn=3; phase=asking; discards=- | 6z | - | {tile}; {more}"
    return position(hand, asking.rstrip("; "), **options)


def said(view, action):
    """Return what the coach says of the action by itself."""
    return Reason(explain(view, view.read_action(action)))


def is_mistake(view, action, *, deep=False):
    choice = view.legal_actions.index(action)
    return evaluate(view, deep=deep).is_clearly_worse(choice, smallest_mistake(view))


def test_the_wider_wait_is_best():
    view = position("123m456p789p346s55z")
    best = hint(view)[0]
    assert best.action == "discard 6s"
    assert best.reason == (
        "ready on 2 or 5 bamboo, 8 unseen; a wider wait than the next best, which has 4"
    )
    assert reason_for(view, view.read_action("discard 3s")).startswith(
        "has fewer unseen tiles to win on: 4, against 8 for the best; has less chance to win: "
    )
    assert reason_for(view, view.read_action("discard 2m")) == (
        "misses the chance to be ready; breaks up a finished group"
    )
    assert is_mistake(view, "discard 2m")
    assert is_mistake(view, "discard 2m", deep=True)


def test_a_wait_is_counted_by_what_is_unseen():
    others = ("147m147p14s12347z", "258m258p67s12347z", "369m369p69s12347z")
    seen = "discards=- | 222s | 555s | 2s"
    view = position("123m456789p34899s", seen, others=others, wall="1m")
    assert said(view, "discard 8s").startswith("ready on the 5 of bamboo, 1 unseen")


def test_a_finished_group_is_not_broken_up():
    view = position("123m456p19p3478s57z")
    assert said(view, "discard 2m").startswith("breaks up a finished group; 3 from ready that way")
    assert is_mistake(view, "discard 2m")


def test_an_honour_whose_fellows_are_out_goes_first():
    view = position("123m456p23p3478s57z", "discards=- | 7z | 7z | 7z")
    best = hint(view)[0]
    assert best.action == "discard 7z"
    assert best.reason.endswith("every other Red dragon is out, so it can never make a pair")


@pytest.mark.parametrize(
    ("hand", "alike", "options"),
    [
        ("123m456p23p347s157z", ["1z", "5z", "7z"], {}),
        ("123789m123789p57z", ["5z", "7z"], HONG_KONG),
        ("123m1569p1569s555z", ["1p", "1s"], {}),
        ("123m159p234s55566z", ["1p", "9p"], HONG_KONG),
    ],
)
def test_equal_discards_have_equal_values(hand, alike, options):
    hints = {str(each.action): each for each in hint(position(hand, **options))}
    assert len({hints[f"discard {tile}"].value for tile in alike}) == 1


@pytest.mark.parametrize(
    ("options", "on_a_discard", "self_drawn"),
    [
        ({}, 3, 3),
        (HONG_KONG, 96, 192),
        (HONG_KONG | {"limit": 4, "payer": "shared"}, 64, 96),
        (HONG_KONG | {"min_faan": 0, "scale": "full-spicy"}, 128, 384),
    ],
)
def test_a_win_is_worth_what_it_pays(options, on_a_discard, self_drawn):
    views = {
        offered("3s", "1234567899s555z", wall="123456789m", **options): on_a_discard,
        position("12334567899s555z", "latest=3s", wall="123456789m", **options): self_drawn,
    }
    for view, pays in views.items():
        best, *_, worst = hint(view)
        assert (best.action, best.value) == ("win", pays)
        assert best.reason.startswith(f"wins the deal, for {pays} points")
        assert worst.reason == f"gives up a win that pays {pays} points"
        assert is_mistake(view, "pass" if view.offered else "discard 3s")


def test_a_claim_that_can_still_win_is_no_mistake():
    view = offered("3s", "123m456p789p12s55z")
    assert [str(each.action) for each in hint(view)] == ["win", "chow 123s", "pass"]
    assert not is_mistake(view, "chow 123s")


def test_a_claim_says_what_it_gains():
    view = offered("5z", "123m456p34s9s7z55z9p")
    assert hint(view)[0].action == "pung 5z"
    assert said(view, "pung 5z").startswith("brings the hand nearer at once; 1 tile from ready")
    assert said(view, "pass").startswith("lets go a pung that would bring the hand nearer")
    view = offered("5z", "1235689m9p7z55z11s", **HONG_KONG)
    assert said(view, "pung 5z").startswith("makes sure of 1 faan, for a White dragon pung")


def test_a_chow_that_spoils_a_flush_is_a_mistake():
    view = offered("3p", "1235688m12p5577z", **HONG_KONG)
    assert is_mistake(view, "chow 123p")
    assert "a half flush" in said(view, "chow 123p").split(";")[0]
    assert "heads for a half flush in characters" in said(view, "pass")


def test_a_kong_of_honours_in_an_open_hand_is_never_worse_than_a_pass():
    view = offered("5z", "6m669s555z", "exposed=234s@3 777z@1 | - | - | -", **HONG_KONG)
    assert hint(view)[0].action == "kong 5z"
    assert said(view, "kong 5z").startswith("earns an extra draw")


@pytest.mark.parametrize(
    ("hand", "least", "words"),
    [
        ("1234567899s555z9p", 3, "ready on 3, 6 or 9 bamboo, 8 unseen; worth 5 faan on a discard"),
        ("123m456p34789s55z9p", 3, "reaches 3 faan only if you draw the tile yourself"),
        ("123m456p34789s55z9p", 4, "even self-drawn it has only 3 faan of the 4 needed"),
        ("119m19p19s123567z5p", 3, "ready on the North wind, 4 unseen; worth 13 faan"),
    ],
)
def test_a_wait_is_told_with_its_faan(hand, least, words):
    view = position(hand, wall="123456789m 2345678p", min_faan=least, **HONG_KONG)
    assert words in said(view, f"discard {hand[-2:]}")


def facing_a_flush(wall):
    shown = "exposed=- | 123s@0 456s@0 888s@2 | - | -"
    return position(
        "1479m1479p7s15677z", shown, others=("11p34z", *IDLE[1:]), wall=wall, **HONG_KONG
    )


def test_a_flush_in_plain_sight_is_not_fed():
    view = facing_a_flush("2356m 2356p")
    assert hint(view)[0].action.tiles[0][1] in "mp"
    assert "risky: Seat 1 shows 3 groups of bamboo, and no other suit" in said(view, "discard 7s")


def test_a_discard_that_only_risks_dealing_in_is_a_mistake_and_gives_the_chance_of_that():
    game = chaguan.load("mahjong", rules="hong-kong")
    deals = (played_deal(game, seed) for seed in range(40))
    last_discards = (
        state.view(state.turn)
        for deal in deals
        for state in deal
        if not state.wall and state.phase == "drawn"
    )
    view, worst = next(
        (view, worst)
        for view in last_discards
        for worst in hint(view)[-1:]
        if "win" not in view.legal_actions and worst.value < -2 * smallest_mistake(view)
    )
    assert is_mistake(view, worst.action)
    chance = worst.reason.points[-1]
    assert chance.key == "coach.worse.deal-in"
    assert float(chance.values["worse"]) > 2 * float(chance.values["better"])


def test_a_longer_way_says_what_it_buys_and_gives_the_distance_that_why_gives():
    hands = "3666789m34p56789s | 147m147p147s1234z | 258m258p258s1234z | 159m369p369s1234z"
    wall = Counter(COPIES) - Counter(read_tiles(hands.replace("|", " ") + " 6z"))
    state = chaguan.load("mahjong", rules="hong-kong").from_text(
        "mahjong; dealer=2; turn=0; latest=3m; shown=18f | - | - | -; discards=- | 6z | - | -; "
        f"hands={hands}; wall={' '.join(wall.elements())}"
    )
    hints = {each.action.text: each.reason for each in hint(state.view(0))}
    assert next(iter(hints.values())) == (
        "heads for a full flush in characters; "
        "a longer way, for 7 faan without needing to self-draw: 6 from ready, not 1; "
        "breaks up a finished group"
    )
    assert "; 1 tile from ready, " in hints["discard 9m"]
    assert answers(state, 0)["Why can't I win?"].endswith(", so 1 from ready.")


@pytest.mark.thorough
def test_a_hong_kong_review_tells_random_from_novice():
    """The benchmark's first deals. In the deals themselves, `random` loses nearly twice as much."""
    row = Row("mahjong", "hong-kong", deals=50)
    lost = {level: fmean(deal.loss for deal in reviews_of(row, level)) for level in IN_ORDER[:2]}
    assert lost["random"] > 1.15 * lost["novice"]


def test_with_the_wall_empty_only_safety_counts():
    view = facing_a_flush("")
    values = {str(each.action): each.value for each in hint(view)}
    assert values["discard 7s"] < 10 * values["discard 9m"] <= 0
    assert said(view, "discard 9m") == "the wall is empty, so all that matters is not to feed a win"


def test_a_deal_starts_near_even_and_a_ready_hand_is_ahead():
    for game in GAMES:
        deals = [game.deal(seed) for seed in range(20)]
        views = [deal.view(deal.to_act[0]) for deal in deals]
        start = fmean(max(evaluate(view).values) for view in views)
        assert abs(start) < 0.75 * stake(deals[0].rules)
    assert 0 < hint(position("123m456p789p346s55z"))[0].value < 3


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_reasons_are_true_in_played_deals(game):
    rng, checked = random.Random(1), Counter()
    for seed in range(usually(1, thoroughly=12)):
        for state in played_deal(game, seed)[:: usually(7, thoroughly=3)]:
            for seat in state.to_act:
                view = state.view(seat)
                if len(view.legal_actions) == 1 or "win" in view.legal_actions:
                    continue
                usual = chaguan.bot("novice", seed).choose(view)
                action = rng.choice([usual, rng.choice(view.legal_actions)])
                checked.update(check_reason(Facts(state, seat), view, action))
    assert checked["from-ready"] > 3


def check_reason(facts, view, action):
    """Check the action's reason, and return the keys of the points that were checked."""
    points = explain(view, action)
    assert 1 <= len(points) <= 3
    for language in LANGUAGES:
        with in_language(language):
            assert all(map(str, points))
    by_key = {point.key.rpartition(".")[2]: dict(point.values) for point in points}
    where = facts.state.to_text(), action, by_key

    of_the_action = facts.of_the_action(by_key, action)
    assert all(of_the_action.values()), where
    # After a chow or a pung, the reason speaks of the hand that one of the discards would leave.
    of_each_hand = (facts.of_the_hand(by_key, *outcome) for outcome in facts.outcomes(action))
    of_the_hand = next((each for each in of_each_hand if all(each.values())), None)
    assert of_the_hand is not None, where
    return [*of_the_action, *of_the_hand]


def test_reasons_wait_for_no_compiled_code():
    modules = "chaguan.games.mahjong.coach.reasons, chaguan.games.ta_gou_ta_doi.coach.reasons"
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
