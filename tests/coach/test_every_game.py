"""What hints and reviews promise, in every game and rule set."""

import json
import math
import pickle
import subprocess
import sys

import pytest

import chaguan
from chaguan import coach
from chaguan.coach.hints import quick_hint
from chaguan.coach.reviews import MOST_MARKED, decisions, marked
from chaguan.core.coach import BEYOND_NOISE, MOST_POINTS, from_batches
from chaguan.core.words import LANGUAGES, in_language
from chaguan.games import GAMES
from tests.extent import usually
from tests.playing import (
    correct_the_rules,
    every_game,
    finish_deal,
    golden_record,
    label,
    played_deal,
)

DEFAULTS = [chaguan.load(name) for name in GAMES]


def some_turns(game, count):
    """States spread over a deal, with a seat that has a choice there if it ever has one."""
    turns = [(state, seat) for state in played_deal(game, 1) for seat in state.to_act]
    choices = [(state, seat) for state, seat in turns if len(state.legal_actions(seat)) > 1]
    turns = choices or turns
    return turns[len(turns) // (2 * count) :: max(len(turns) // count, 1)][:count]


@pytest.mark.parametrize("game", list(every_game()), ids=label)
def test_each_legal_action_gets_a_value_and_a_reason_in_each_language(game):
    for state, seat in some_turns(game, usually(1, thoroughly=12)):
        view = state.view(seat)
        hints = coach.hint(view)
        assert sorted(map(str, view.legal_actions)) == sorted(str(each.action) for each in hints)
        values = [each.value for each in hints]
        assert values == sorted(values, reverse=True)
        assert all(math.isfinite(each.value) and each.noise >= 0 for each in hints)
        for each in (*hints[:2], hints[-1]):
            assert 1 <= len(each.reason.points) <= MOST_POINTS
            spoken = set()
            for language in LANGUAGES:
                with in_language(language):
                    spoken.add(each.reason.words())
            assert each.reason in spoken
            assert len(spoken) > 1
        assert quick_hint(view)[0] in view.legal_actions


@pytest.mark.parametrize("game", DEFAULTS, ids=label)
def test_hints_follow_from_the_view_alone(game):
    ((state, seat),) = some_turns(game, 1)
    view = state.view(seat)
    hints = coach.hint(view)
    assert coach.hint(game.sample_state(view, seed=5).view(seat)) == hints
    reason = hints[0].reason
    assert pickle.loads(pickle.dumps(hints))[0].reason.points == reason.points
    assert json.loads(json.dumps(reason)) == reason


@pytest.mark.parametrize("game", DEFAULTS, ids=label)
def test_a_position_with_no_history_gets_hints(game):
    for state, seat in some_turns(game, usually(1, thoroughly=20)):
        hints = coach.hint(game.from_text(state.to_text()).view(seat))
        assert all(each.reason for each in hints)


def test_a_view_with_nothing_to_do_gets_no_hints_and_a_state_is_refused():
    state = chaguan.load("heaven-nine").deal(1)
    assert coach.hint(state.view(None)) == ()
    with pytest.raises(chaguan.InvalidInput, match="view"):
        coach.hint(state)


def test_the_coach_needs_no_import_of_its_own_and_a_first_thought_no_kernel():
    program = (
        "import sys, chaguan\n"
        "for name in chaguan.games.GAMES:\n"
        "    state = chaguan.load(name).deal(1)\n"
        "    chaguan.coach.hints.quick_hint(state.view(state.to_act[0]))\n"
        "print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8") == "False\n"


def test_the_noise_is_that_of_the_gap_and_not_of_the_values():
    evaluation = from_batches([(10, 9, 0), (-10, -11, 0), (6, 5, 0), (-2, -3, 0)])
    assert evaluation.values == (1, 0, 0)
    assert evaluation.noises == pytest.approx((0, 0, 4.435), abs=0.001)
    assert evaluation.is_clearly_worse(1, by_at_least=1)
    assert not evaluation.is_clearly_worse(1, by_at_least=1.5)
    assert not evaluation.is_clearly_worse(2, by_at_least=0.5)


@pytest.mark.parametrize("game", DEFAULTS, ids=label)
def test_a_review_has_a_note_for_each_real_decision_as_the_hints_judge_it(game):
    match = finish_deal(chaguan.Match(game, seed=7))
    record = match.to_record()
    state, asked = game.deal(int(record["deals"][0]["seed"], 16)), []
    for number, move in enumerate(record["deals"][0]["actions"], 1):
        seat, action = move.split(": ")
        if seat == "1" and len(state.legal_actions(1)) > 1:
            asked.append((1, number, action, state.view(1)))
        state = state.play(int(seat), action)

    notes = coach.review(record, 1)
    assert [(note.deal, note.move, note.played, note.view) for note in notes] == asked
    worst = max(notes, key=lambda note: note.loss)
    hints = {each.action: each for each in coach.hint(worst.view)}
    assert worst.best == next(iter(hints))
    assert worst.loss == hints[worst.best].value - hints[worst.played].value > 0
    assert worst.reason == hints[worst.best].reason
    assert all(note.loss > BEYOND_NOISE * note.noise for note in notes if note.is_mistake)
    mistakes = sorted((note.loss for note in notes if note.is_mistake), reverse=True)
    assert sorted((note.loss for note in marked(notes)), reverse=True) == mistakes[:MOST_MARKED]


def test_a_later_deal_is_reviewed_under_its_own_conditions():
    match = finish_deal(finish_deal(chaguan.Match(DEFAULTS[1], seed=2)).next_deal())
    first_winner = match.to_record()["deals"][0]["winner"]
    asked = list(decisions(chaguan.replay(match.to_record()), 2, first_winner))
    assert (asked[0].deal, asked[0].move) == (2, 1)
    assert (asked[0].view.dealer, asked[0].view.multiplier) == (
        first_winner,
        match.view(0).streak + 1,
    )


def test_a_deal_from_older_rules_is_reviewed_as_far_as_it_still_plays(monkeypatch):
    record = golden_record(DEFAULTS[1])
    whole = list(decisions(chaguan.replay(record), 1, 0))
    record["deals"][0]["actions"][whole[1].move - 1] = "0: play 66 66 66"
    correct_the_rules(monkeypatch, "heaven-nine")
    assert [each.move for each in decisions(chaguan.replay(record), 1, 0)] == [whole[0].move]


@pytest.mark.parametrize("seat", [4, -1, None, "east", True])
def test_a_review_refuses_a_seat_that_is_not_at_the_table(seat):
    with pytest.raises(chaguan.InvalidInput, match="seat"):
        coach.review(golden_record(DEFAULTS[1]), seat)
