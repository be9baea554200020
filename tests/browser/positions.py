"""Positions that are hard to lay out, and each game's early and late ones."""

import random
from functools import cache
from itertools import count

import chaguan
from tests.games.test_shuanglu_variants import board
from tests.playing import states_of_a_deal

HONG_KONG = chaguan.load("mahjong", rules="hong-kong", min_faan=0)


def mahjong_without_wins(seed, *, claiming):
    """A deal in which nobody wins, and everybody claims all that they can, or nothing."""
    luck, state = random.Random(seed), HONG_KONG.deal(seed)
    while not state.is_over:
        yield state
        seat = state.to_act[0]
        actions = [action for action in state.legal_actions(seat) if action != "win"]
        claims = [action for action in actions if action.verb not in ("discard", "pass")]
        plain = [action for action in actions if action not in claims]
        state = state.play(seat, luck.choice(claims if claiming and claims else plain))


@cache
def full_discards():
    *_, state = mahjong_without_wins(1, claiming=False)
    assert min(map(len, state.discards)) >= 20
    return state


@cache
def four_exposed_groups():
    """Seat 0 and one other have four each."""
    ends = (list(mahjong_without_wins(seed, claiming=True))[-1] for seed in count())
    return next(
        state for state in ends if len(state.exposed[0]) == 4 == max(map(len, state.exposed[1:]))
    )


def seven_claims():
    """Seat 1 can win, kong, pung, chow in three ways, or pass."""
    hands = ["147m147p5s1234567z", "3455567s123m123p", "369m369p19s12567z", "147m147p29s34567z"]
    game = chaguan.load("majiang")
    state = game.setup(hands=hands, wall="8s 8p 8m", dealer=0).play(0, "discard 5s")
    assert len(state.legal_actions(1)) == 7
    return state


def wide_buttons():
    """Two, three and four buttons, each with as many tiles as it can show."""
    game = chaguan.load("majiang")
    others = ["147s147p5m1234567z", "369s369p19m12567z", "147s147p29m34567z"]
    claimants = ["555m268s268p3344z", "45556m268s268p34z", "3467m2688s268p34z"]
    claims = [
        game.setup(hands=[others[0], hand, *others[1:]], wall="8m 8p 8m", dealer=0)
        for hand in claimants
    ]
    own_kongs = [
        game.setup(hands=[hand, "147s147p1234567z", *others[1:]], wall="8m 8p 8m", dealer=0)
        for hand in ("3333m2688s2688p34z", "333344445555m34z")
    ]
    return [(state.play(0, "discard 5m"), 1) for state in claims] + [(s, 0) for s in own_kongs]


def heaven_and_nine():
    """Seat 0 can lead Heaven and Nine in many ways, or as a full set."""
    hands = [
        "66 66 63 54 55 55 33 33",
        "11 11 62 53 22 22 65 65",
        "44 44 52 43 64 64 61 61",
        "31 31 32 41 51 51 42 21",
    ]
    return chaguan.load("heaven-nine").setup(hands=hands, dealer=0)


def full_sets_played():
    state = heaven_and_nine().play(0, "play 66 66 63 54")
    for seat in (1, 2, 3):
        state = state.play(seat, state.legal_actions(seat)[0])
    return state


@cache
def empty_ring():
    game = chaguan.load("ta-gou-ta-doi", rules="hard", players=2)
    deals = (list(states_of_a_deal(game, seed)) for seed in count())
    return next(deal[-2] for deal in deals if len(deal[-2].discards) >= 20)


def crowded(game):
    """Return a game's hardest positions to lay out, each as a state and the seat that sees it."""
    if game == "mahjong":
        seen_from_each_side = [(four_exposed_groups(), seat) for seat in range(4)]
        return [(full_discards(), 0), (seven_claims(), 1), *wide_buttons(), *seen_from_each_side]
    if game == "heaven-nine":
        return [(heaven_and_nine(), 0), (full_sets_played(), 0)]
    if game == "shuanglu":
        return [
            (board("luoying", "6:15", "6:15", "21"), 0),
            (board("luoying", "bar:9 13:6", "bar:5 1:10", "21"), 0),
            (board("xiazan", "1:1", "2:8 1:7", "33"), 0),
        ]
    if game == "ta-gou-ta-doi":
        return [(empty_ring(), 0)]
    raise LookupError(f"Add a crowded position for {game} to {__name__}.crowded")


@cache
def early_and_late(game):
    deal = list(states_of_a_deal(game, seed=2))
    return [deal[0], deal[len(deal) // 2], deal[-2]]
