"""A reason compares: a worse action's says what it gives up, and the best's speaks for it."""

import random
import re
from collections import Counter
from functools import cache
from itertools import count, cycle, islice

import pytest

import chaguan
from chaguan import coach
from chaguan.coach.evaluation import evaluate, smallest_mistake
from chaguan.coach.reasons import Comparison
from chaguan.coach.reviews import Decision, judge
from chaguan.core.coach import BEYOND_NOISE, Estimate, Evaluation
from chaguan.core.words import LANGUAGES, in_language
from chaguan.games import GAMES, spec_of
from tests.coach.differences import CHECKS
from tests.extent import usually
from tests.playing import every_game, played_deal

POSITIONS = usually(16, thoroughly=300)
FROM_A_DEAL = usually(2, thoroughly=5)
MOST_ACTIONS = 30
"""The most checked in one position. Only Shuanglu, and big Heaven-Nine tricks, have more."""
FITS_A_PHONE = 200
"""The longest reason, in letters."""

# What a reader takes as a point against an action. It goes by the English, not the coach's lists.
AGAINST = re.compile(
    "|".join(
        [
            r"(misses|gives up|throws away|uses up|breaks up|splits|wastes|buries|lifts)\b",
            r"(lets go|lets another player win more|moves away|settles for|sets the hand back)",
            r"(risky|little hope|looks ready|lays tiles down|makes no new set|can be (hit|beaten))",
            r"(has|wins|makes|leaves|waits for) (less|fewer|no plain|a shorter|only)\b",
            r"is (further|easier|more likely to feed)|does worse|leads to a narrower",
            r"leaves (a lone|lone|more horses|you (with )?no|your rear|the Thin)",
            r"\d+ unseen tiles can beat it|needs a partner|waits only|plays for a smaller",
            r".*(fewer than the best|less than the best|back less|less likely, or|, below )",
            r".*(no unseen tile (brings|gets)|only if|would come first)",
        ]
    )
)


def is_against(point):
    return bool(AGAINST.match(str(point)))


def random_positions(name):
    """Yield positions in which a seat has a choice, from every rule set in turn."""
    rng, games = random.Random(name), [game for game in every_game() if game.name == name]
    for seed, game in zip(count(), cycle(games)):
        turns = [(state, seat) for state in played_deal(game, seed) for seat in state.to_act]
        choices = [(state, seat) for state, seat in turns if len(state.legal_actions(seat)) > 1]
        yield from rng.sample(choices, min(FROM_A_DEAL, len(choices)))


@cache
def hinted(name):
    """Return each position with its best hint, and the hints that are clearly worse."""
    found, rng = [], random.Random(0)
    for state, seat in islice(random_positions(name), POSITIONS):
        view = state.view(seat)
        best, *others = coach.hint(view)
        worse = [
            each
            for each in others
            if best.value - each.value >= smallest_mistake(view)
            if best.value - each.value > BEYOND_NOISE * each.noise
        ]
        if len(worse) > MOST_ACTIONS:
            worse = [worse[0], *rng.sample(worse[1:], MOST_ACTIONS - 1)]
        found.append((state, seat, best, others, worse))
    return found


@pytest.mark.parametrize("name", GAMES)
def test_a_clearly_worse_action_gets_neither_the_bests_words_nor_praise(name):
    reasons = [(best.reason, each.reason) for *_, best, _, worse in hinted(name) for each in worse]
    assert len(reasons) >= POSITIONS / 2
    for of_the_best, reason in reasons:
        assert reason.points
        assert all(map(is_against, reason.points)), reason
        assert not set(reason.points) & set(of_the_best.points), (reason, of_the_best)
    # The bare loss says how much and not how, so it must stay a last resort.
    bare = sum(reason.points[0].key == "coach.worse.returns" for _, reason in reasons)
    assert bare <= len(reasons) / 20


@pytest.mark.parametrize("name", GAMES)
def test_the_best_never_opens_against_itself(name):
    for _, _, best, _, _ in hinted(name):
        assert not is_against(best.reason.points[0]), best.reason


@pytest.mark.parametrize("name", GAMES)
def test_every_reason_is_short_and_can_be_said_in_each_language(name):
    for _, _, best, _, worse in hinted(name):
        for each in (best, *worse[:3]):
            assert len(each.reason) <= FITS_A_PHONE, each.reason
            assert "→" not in each.reason
            for language in LANGUAGES:
                with in_language(language):
                    assert each.reason.words()


@pytest.mark.parametrize("name", GAMES)
def test_each_counted_difference_is_so_by_the_plain_rules(name):
    checked = Counter()
    for state, seat, best, others, worse in hinted(name):
        for each in worse[:: usually(1, thoroughly=3)]:
            checks = CHECKS[name](state, seat, best.action, each.action)
            for kind, values in points_under(f"{name}.worse.", each.reason):
                assert checks[kind](**values), (state.to_text(), best.action, each.action, kind)
                checked[kind] += 1
        for kind, values in points_under(f"{name}.better.", best.reason):
            rivals = others[:1] if values.pop("rival") == "next" else others
            assert any(
                CHECKS[name](state, seat, best.action, rival.action)[kind](**values)
                for rival in rivals
            ), (state.to_text(), best.action, kind)
    assert len(checked) >= 2


@pytest.mark.parametrize("name", GAMES)
def test_the_differences_between_any_two_actions_are_so(name):
    """This needs no search, and meets kinds of difference that the best action seldom has."""
    rng, checked = random.Random(1), 0
    for state, seat in islice(random_positions(name), POSITIONS):
        view = state.view(seat)
        pair = rng.sample(list(view.legal_actions), 2)
        for one, other in (pair, pair[::-1]):
            checks = CHECKS[name](state, seat, one, other)
            for (key, values), _ in spec_of(view.game).coach().differences(view, one, other):
                if key.startswith(f"{name}.worse."):
                    assert checks[key.rpartition(".")[2]](**values), (state.to_text(), one, other)
                    checked += 1
    assert checked >= POSITIONS / 4


def points_under(prefix, reason):
    points = (point for point in reason.points if point.key.startswith(prefix))
    return [(key.removeprefix(prefix), dict(values)) for key, values in points]


@pytest.mark.parametrize("name", GAMES)
def test_the_recommended_action_is_never_judged_worse_and_a_review_gives_the_hints_reasons(name):
    for state, seat, best, _, worse in hinted(name)[:: usually(5, thoroughly=20)]:
        note = judge(Decision(1, 1, state.view(seat), best.action))
        assert (note.best, note.loss, note.is_mistake) == (best.action, 0, False)
        assert note.played_reason == note.reason == best.reason
        for each in worse[:1]:
            note = judge(Decision(1, 1, state.view(seat), each.action))
            assert note.is_mistake
            assert (note.reason, note.played_reason) == (best.reason, each.reason)


def compared(*estimates, gap=1.0):
    """Compare two Ta Gou Ta Doi discards that no count tells apart."""
    hands = ["r1 b8 r3 r4 r5 r6", "r2 b2 b5 r7 b8", "b7 b7 b6 b3 b8"]
    text = f"ta-gou-ta-doi; turn=0; hands={' | '.join(hands)}; stock=r1"
    view = chaguan.load("ta-gou-ta-doi", rules="hard").from_text(text).view(0)
    better, worse = map(view.legal_actions.index, ("discard r3", "discard r4"))

    def by_action(of_better, of_the_rest):
        return tuple(of_better if place == better else of_the_rest for place in range(6))

    seen = tuple(Estimate(name, by_action(*pair), weight) for name, pair, weight in estimates)
    return Comparison(view, Evaluation(by_action(gap, 0), by_action(0, 0), seen), better, worse)


def test_where_no_count_differs_the_estimates_that_explain_the_gap_are_quoted():
    comparison = compared(("lose", (20, 50), -0.01), ("win", (60, 25), 0.02))
    assert list(map(str, comparison.losses())) == [
        "has less chance to win: 25%, against 60% for the best",
        "lets another player win more often: 50%, against 20% for the best",
    ]


def test_an_estimate_that_favours_the_worse_action_or_explains_little_is_not_quoted():
    comparison = compared(("win", (25, 60), 0.02), ("lose", (20, 22), -0.01))
    assert list(map(str, comparison.losses())) == [
        "scores 1.00 points less than the best, on average"
    ]


def test_two_figures_are_never_quoted_as_the_same_number():
    (loss,) = compared(("win", (2.2, 1.9), 1)).losses()
    assert str(loss) == "has less chance to win: 1.9%, against 2.2% for the best"
    assert compared(("win", (2.21, 2.2), 1), gap=0.001).losses() == []


def estimated(view):
    evaluation = evaluate(view)
    return evaluation, {each.name: each.figures for each in evaluation.estimates}


def test_ta_gou_ta_dois_chances_add_up_to_its_values():
    for state, seat, *_ in hinted("ta-gou-ta-doi")[:8]:
        evaluation, seen = estimated(state.view(seat))
        pays = state.game.num_seats - 1
        chances = zip(seen["win"], seen["lose"], strict=True)
        assert evaluation.values == pytest.approx(
            [(pays * win - lose) / 100 for win, lose in chances]
        )


def test_heaven_nines_chance_of_the_trick_is_all_or_nothing_where_the_rules_settle_it():
    settled = Counter()
    for state, seat, *_ in islice(random_positions("heaven-nine"), 60):
        view = state.view(seat)
        if len(view.trick) < 2 or len(view.hand) > 4:
            continue
        for action, chance in zip(view.legal_actions, estimated(view)[1]["trick"], strict=True):
            if action.verb == "discard" or len(view.trick) == 3:
                assert chance == pytest.approx(100 * (action.verb == "play"))
                settled[action.verb] += 1
    assert len(settled) == 2
