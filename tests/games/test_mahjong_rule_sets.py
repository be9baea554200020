"""The table follows whatever a rule set overrides, and the bots have a strategy for each."""

from collections import Counter
from dataclasses import replace
from typing import ClassVar

import pytest

import chaguan
from chaguan.core.payments import Payment
from chaguan.games.mahjong.bots.plans import Manner
from chaguan.games.mahjong.bots.strategies import STRATEGIES, HongKongStrategy
from chaguan.games.mahjong.hands.shapes import GROUPS_AND_PAIR, Shape
from chaguan.games.mahjong.hands.tiles import read_tiles
from chaguan.games.mahjong.hands.wins import Pattern, Score, WinningHand
from chaguan.games.mahjong.rule_sets import RULE_SETS, rule_set
from chaguan.games.mahjong.rule_sets.hong_kong import HongKong
from chaguan.games.mahjong.rule_sets.majiang import Majiang


def pairs_missing(tiles):
    return 7 - sum(count // 2 for count in Counter(tiles).values())


SEVEN_PAIRS = Shape(lambda tiles: not pairs_missing(tiles), pairs_missing, "mahjong.not-complete")


class Invented(Majiang):
    """No chows. Only seven pairs has the faan to win, and the discarder pays that many."""

    shapes = (GROUPS_AND_PAIR, SEVEN_PAIRS)
    patterns: ClassVar = {"seven-pairs": 4}
    min_faan = 1

    def claim_actions(self, hand, discard, *, is_next, wall_is_empty):
        return super().claim_actions(hand, discard, is_next=False, wall_is_empty=wall_is_empty)

    def score(self, hand):
        if SEVEN_PAIRS.matches(hand.concealed):
            return Score(4, (Pattern("seven-pairs", 4),), (hand.concealed,))
        return super().score(hand)

    def payments(self, win):
        return (Payment(win.fed_by, win.seat, win.faan, ()),)


@pytest.fixture
def offered(monkeypatch):
    """Have East discard a tile that would give South a chow and groups, and West seven pairs."""
    monkeypatch.setitem(RULE_SETS, "majiang", Invented)
    rule_set.cache_clear()
    hands = ["147m147p5s1234567z", "123m456p46789s11z", "2288m3399p5s3344z", "369m258p129s2567z"]
    yield chaguan.load("majiang").setup(hands=hands, wall="8s 8p").play(0, "discard 5s")
    rule_set.cache_clear()


def test_its_claims_and_its_minimum_decide_what_a_seat_may_answer(offered):
    assert offered.legal_actions(1) == ("pass",)
    assert offered.view(1).history[-1].code == "mahjong.barred.too-small"
    with pytest.raises(chaguan.IllegalAction, match="has 0 faan, and a win needs 1"):
        offered.play(1, "win")


def test_its_shapes_scoring_and_payments_settle_a_win(offered):
    won = offered.play(1, "pass").play(2, "win").play(3, "pass")
    assert won.win.patterns == (("seven-pairs", 4),)
    assert won.scores == (-4, 0, 4, 0)


def test_every_rule_set_has_a_strategy():
    assert set(STRATEGIES) == set(RULE_SETS.values())


class NoFaanForDrawing(HongKong):
    @property
    def patterns(self):
        return {name: faan for name, faan in super().patterns.items() if name != "self-drawn"}


def test_the_scorer_and_the_bots_read_the_rule_sets_own_patterns():
    hand = WinningHand(concealed=read_tiles("123m456p789s11122z"), tile="2z", self_drawn=True)
    usual, changed = HongKong(min_faan=1), NoFaanForDrawing(min_faan=1)
    assert changed.score(hand).faan == usual.score(hand).faan - 1
    view = chaguan.load("mahjong", rules="hong-kong", flowers=False).deal(1).view(0)

    def manners(rules):
        plans = HongKongStrategy(replace(rules, flowers=False)).plans(view, (), view.unseen())
        return {plan.manner for plan in plans}

    assert manners(usual) - manners(changed) == {Manner(self_drawn=True)}
