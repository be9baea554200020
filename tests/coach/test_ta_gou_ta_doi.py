"""What the coach makes of Ta Gou Ta Doi: chosen positions, and the truth of its reasons."""

from collections import Counter
from statistics import fmean, stdev

import pytest

import chaguan
from chaguan.coach import hint
from chaguan.coach.evaluation import evaluate, smallest_mistake
from chaguan.coach.reasons import Reason
from chaguan.core.chance import Chance
from chaguan.core.frozen import without
from chaguan.core.words import LANGUAGES, in_language
from chaguan.games.ta_gou_ta_doi.coach import evaluation as own_evaluation
from chaguan.games.ta_gou_ta_doi.coach.reasons import explain
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from tests.extent import usually
from tests.playing import every_game, label, played_deal

GAMES = [game for game in every_game() if game.name == "ta-gou-ta-doi"]
OTHERS = "r2 b2 b5 r7 b8 | b7 b7 b6 b3 b8"


def position(hand, more="", *, stock="r1 b8 b4 r7 b4 b3 b6 r5", **options):
    game = chaguan.load("ta-gou-ta-doi", **options)
    text = f"ta-gou-ta-doi; turn=0; hands={hand} | {OTHERS}; stock={stock}; {more}"
    return game.from_text(text.rstrip("; ")).view(0)


def offered(piece, hand, **more):
    return position(hand, f"phase=picking; discards={piece}", **more)


def said(view, action):
    """Return what the coach says of the action by itself."""
    return Reason(explain(view, view.read_action(action)))


def is_mistake(view, action):
    return evaluate(view).is_clearly_worse(view.legal_actions.index(action), smallest_mistake(view))


def test_a_win_is_worth_what_it_pays():
    view = position("r1 r1 r3 r6 r4 r5")
    best, *rest = hint(view)
    assert (best.action, best.value) == ("win", 2)
    assert best.reason == "three sets win the deal, for 2 points"
    assert all(is_mistake(view, each.action) for each in rest)


def test_the_piece_that_wins_is_taken():
    view = offered("r5", "r1 r1 r3 r6 r4")
    best, other = hint(view)
    assert (best.action, best.value) == ("take", 2)
    assert best.reason == "makes the third set, with your red minister (4), so you can win"
    assert other.reason.startswith("lets go the red chariot (5), which wins for sure; has less")
    assert said(view, "draw").endswith("; 6 of the 26 unseen pieces would win")
    assert is_mistake(view, "draw")


def test_a_piece_of_no_use_is_left():
    view = offered("r3", "r1 r1 r3 r6 r4")
    assert hint(view)[0].reason.startswith("leaves the red guard (3), which makes no new set")
    assert is_mistake(view, "take")


def test_a_wait_whose_partners_are_out_is_given_up():
    view = position("r1 r1 r3 r3 r4 r6", "discards=r4", rules="hard")
    best = hint(view)[0]
    assert best.action == "discard r4"
    assert best.reason == (
        "wins with a partner for the red horse (6), 1 unseen; "
        "the piece that goes has no unseen partner; "
        "has more unseen partners than the next best, which leaves 0"
    )
    assert said(view, "discard r6").startswith("needs a partner for the red minister (4), and none")
    assert said(view, "discard r3").startswith("breaks up a set")
    assert is_mistake(view, "discard r6")


@pytest.mark.parametrize(("rules", "alike"), [("easy", "r3 r6"), ("hard", "r3 r4 r5 r6")])
def test_equal_discards_have_equal_values(rules, alike):
    view = position("r1 b8 r3 r4 r5 r6" if rules == "hard" else "r1 r1 r1 r3 r4 r6", rules=rules)
    values = {each.action.tiles[0]: each.value for each in hint(view)}
    assert len({values[piece] for piece in alike.split()}) == 1
    assert values["r1"] != values["r3"]


@pytest.mark.parametrize("ending", [{"stock": ""}, {"more": "takes_in_a_row=40"}])
def test_the_last_discard_is_worth_nothing(ending):
    hints = hint(position("r1 r1 r1 r3 r4 r6", **ending))
    assert {(each.value, each.noise) for each in hints} == {(0, 0)}
    assert hints[0].reason == "the deal ends with no winner, whichever piece goes"


def test_the_last_draw_is_worth_its_chance_to_win():
    view = offered("r3", "r1 r1 r3 r6 r4", stock="b4")
    draw = next(each for each in hint(view) if each.action == "draw")
    # Seven of the 26 unseen pieces win. Were they all in the stock, it would be worth far less.
    assert draw.value == pytest.approx(2 * 7 / 26, abs=0.1)


def test_the_noise_is_how_far_a_gap_moves_with_other_luck():
    state = next(
        state
        for state in played_deal(chaguan.load("ta-gou-ta-doi"), 2)
        if len(state.history) > 5 and state.phase == "holding"
    )
    view = state.view(state.turn)
    evaluations = [
        own_evaluation.evaluate(view, Chance(seed, "test"), deep=False) for seed in range(20)
    ]
    best, worst = evaluations[0].best_first[0], evaluations[0].best_first[-1]
    moved = stdev(each.values[best] - each.values[worst] for each in evaluations)
    assert 0.6 < moved / fmean(each.noises[worst] for each in evaluations) < 1.6


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_reasons_are_true_in_played_deals(game):
    checked = Counter()
    for seed in range(usually(3, thoroughly=100)):
        for state in played_deal(game, seed)[:-1]:
            view = state.view(state.turn)
            for action in view.legal_actions:
                points = explain(view, action)
                assert 1 <= len(points) <= 3
                checks = checks_for(state, view, action)
                for point in points:
                    key = point.key.rpartition(".")[2]
                    assert checks[key](**point.values), (state.to_text(), action, point)
                    checked[key] += 1
                for language in LANGUAGES:
                    with in_language(language):
                        assert all(map(str, points))
    assert len(checked) > 5


def checks_for(state, view, action):
    """Return for each point a test of its truth by the rules as the book states them."""
    me, after = state.turn, state.play(state.turn, action)
    hand, following = state.hands[me], (me + 1) % state.game.num_seats
    known = {seat: view.known_hand(seat) for seat in range(state.game.num_seats)}
    hidden = [*state.stock, *(p for s in known for p in without(state.hands[s], known[s]))]
    thrown = (*action.tiles, None)[0]

    def is_set(one, other):
        values = int(one[1]), int(other[1])
        if view.options["rules"] == "easy":
            return values[0] == values[1] or sum(values) == 9
        return one == other or values == (2, 2)

    def sets(pieces):
        if len(pieces) < 2:
            return 0
        first, *rest = pieces
        partner = next((piece for piece in rest if is_set(first, piece)), None)
        return 1 + sets(without(tuple(rest), [partner])) if partner else sets(rest)

    def outs(pieces):
        return sum(sets((*pieces, piece)) > sets(pieces) for piece in hidden)

    def makes(count):
        return lambda piece: (
            sets(after.hands[me]) == count == sets(hand) + 1
            and piece in hand
            and is_set(piece, view.offered)
        )

    def in_play(piece):
        pieces = (Counter(COPIES) - Counter(state.discards)).elements()
        return sum(is_set(piece, other) for other in pieces)

    def last_turn_of(seat):
        """What it threw, and what it let go by."""
        turns = [n for n, event in enumerate(view.history) if event.values.get("seat") == seat]
        events = view.history[turns[-1] - 2 : turns[-1] + 1]
        let_go = events[1].code.endswith("drew") and events[0].values["piece"]
        return [events[2].values["piece"], *filter(None, [let_go])]

    kept, with_offered = after.hands[me], sets((*hand, *filter(None, [view.offered])))
    return {
        "wins": lambda count: after.scores[me] == count,
        "declines-win": lambda count: state.play(me, "win").scores[me] == count,
        "first-set": makes(1),
        "second-set": makes(2),
        "third-set": makes(3),
        "no-set": lambda: sets(kept) == sets(hand),
        "better-single": lambda count, piece, fewer: (
            count == outs([view.offered]) > outs([piece]) == fewer and piece in hand
        ),
        "plays-on": lambda: len(state.stock) == 1,
        "no-use": lambda piece: piece == view.offered and with_offered == sets(hand),
        "passes-set": lambda piece: piece == view.offered and sets(hand) < with_offered < 3,
        "passes-win": lambda piece: piece == view.offered and with_offered == 3,
        "may-pair": lambda count, total: (count, total) == (outs(hand), len(hidden)),
        "may-win": lambda count, total: (count, total, 2) == (outs(hand), len(hidden), sets(hand)),
        "ready": lambda piece, count: sets((*kept, piece)) == 3 and count == outs(kept) > 0,
        "dead-wait": lambda piece, count: sets((*kept, piece)) == 3 and not outs(kept),
        "singles": lambda singles, count: (singles, count) == (5 - 2 * sets(kept), outs(kept)),
        "breaks-set": lambda: sets(kept) < sets(hand),
        "partners": lambda count: count == outs([thrown]) > 0 and sets(kept) == sets(hand),
        "no-partners": lambda count: not outs([thrown]),
        "spurned": lambda seat: (
            seat == following and any(is_set(thrown, piece) for piece in last_turn_of(seat))
        ),
        "taken": lambda seat, piece: piece in state.hands[seat] and is_set(thrown, piece),
        "may-feed": lambda seat, piece: (
            seat == following and piece in state.hands[seat] and is_set(thrown, piece)
        ),
        "rarer": lambda piece: piece in kept and in_play(piece) < in_play(thrown),
        "last-discard": lambda: after.is_over and after.winner is None,
    }
