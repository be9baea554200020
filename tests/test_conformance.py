"""What every game and rule set must do."""

import json
import pickle
import random
from dataclasses import replace

import pytest

import chaguan
from chaguan.bots import LEVELS
from chaguan.core.action import PASS
from chaguan.core.optional_numba import has_numba
from chaguan.core.score_sheet import WINNER
from chaguan.core.words import LANGUAGES, say
from chaguan.games import folder_of, sheet_rules_of
from chaguan.lessons.lesson import attempt, lessons_of, solution
from chaguan.service.tables.serializers import questions_for
from tests.extent import usually
from tests.playing import (
    every_game,
    finish_deal,
    label,
    played_deal,
    refusal,
    rereading,
    short_match,
)

SEEDS = range(usually(1, thoroughly=8))
MOST_ACTIONS = 20
# tests/pocket runs this file too, where `master` takes seconds for a move, if it plays at all.
BOTS = [level for level in LEVELS if level != "master" or has_numba()]


@pytest.fixture(scope="module", params=list(every_game()), ids=label)
def game(request):
    """With this scope one game's tests run together, and so one worker plays its deals."""
    with rereading():
        yield request.param


def deals_of(game):
    return [played_deal(game, seed) for seed in SEEDS]


def all_states(game):
    return [state for deal in deals_of(game) for state in deal]


def some_states(game, count, test):
    """A first state, each deal's last, and others that are chosen afresh for each test."""
    states = all_states(game)
    ends = [states[0], *(deal[-1] for deal in deals_of(game))]
    count = min(usually(count // 2, thoroughly=count), len(states))
    return ends + random.Random(test).sample(states, count)


def watchers(game):
    return [None, *range(game.num_seats)]


def as_bytes(view):
    return json.dumps(view.to_json()).encode()


def test_tiles_are_conserved(game):
    dealt = game.deal(99).count_tiles()
    assert dealt.total() >= max(len(game.rulebook.luck(game, 99).tiles), 1)
    for state in all_states(game):
        assert state.count_tiles() == dealt


def test_returns_sum_to_zero_and_payments_explain_the_scores(game):
    for state in all_states(game):
        assert sum(state.returns) == 0
        assert all(type(score) is int for score in state.scores)
        for seat, score in enumerate(state.scores):
            gained = sum(p.amount for p in state.payments if p.payee == seat)
            paid = sum(p.amount for p in state.payments if p.payer == seat)
            assert score == gained - paid
        assert all(str(line) for payment in state.payments for line in payment.working)


def test_exactly_the_seats_to_act_have_actions(game):
    for state in all_states(game):
        assert state.is_over == (state.to_act == ())
        for seat in range(game.num_seats):
            actions = state.legal_actions(seat)
            assert bool(actions) == (seat in state.to_act)
            assert len(set(actions)) == len(actions)
            assert state.view(seat).legal_actions == actions


def test_every_listed_action_plays_however_it_is_typed(game):
    full_width = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    for state in some_states(game, 24, "typed"):
        for seat in state.to_act:
            actions = state.legal_actions(seat)
            for action in random.Random(3).sample(actions, min(MOST_ACTIONS, len(actions))):
                after = state.play(seat, action)
                text = str(action)
                assert after != state
                for typed in (text, f"  {text.upper()} ", text.replace(" ", " ,  ")):
                    assert state.play(seat, typed) == after
                assert state.play(seat, text.translate(full_width)) == after


def test_actions_that_are_not_listed_are_refused(game):
    luck = random.Random(2)
    ever_legal = sorted(
        {str(a) for s in all_states(game) for seat in s.to_act for a in s.legal_actions(seat)}
    )
    nonsense = ["", "resign", "discard", "\x00", "9" * 5000, None, 7, ["win"]]
    refused = 0
    for state in some_states(game, 30, "refused"):
        for seat in set(range(game.num_seats)) - set(state.to_act):
            refusal(state, seat, luck.choice(ever_legal))
            refusal(state, seat, luck.choice(nonsense))
        for seat in state.to_act:
            view = state.view(seat)
            for text in luck.sample(ever_legal, min(30, len(ever_legal))):
                try:
                    # Another spelling of a listed action is the only other thing allowed.
                    listed = view.read_action(text)
                    assert listed in state.legal_actions(seat)
                    assert state.play(seat, text) == state.play(seat, listed)
                except chaguan.IllegalAction as error:
                    assert "{" not in str(error)
                    refused += 1
            for text in luck.sample(nonsense, 3):
                refusal(state, seat, text)
    assert refused > 20


def test_a_position_round_trips_as_one_line(game):
    for state in all_states(game):
        text = state.to_text()
        pasted = game.from_text(text)
        assert "\n" not in text
        assert pasted.to_text() == text
        assert pasted.to_act == state.to_act
    for state in some_states(game, 24, "pasted"):
        pasted = game.from_text(f" {state.to_text().upper().replace(' ', '  ')}\r\n")
        for seat in watchers(game):
            assert pasted.view(seat) == replace(state.view(seat), history=())


def test_sampled_states_fit_their_view(game):
    for number, state in enumerate(some_states(game, 24, "sampled")):
        tiles = state.count_tiles()
        for seat in random.Random(number).sample(watchers(game), game.num_seats + 1):
            view = state.view(seat)
            sampled = game.sample_state(view, seed=number)
            again = sampled.view(seat)
            assert again == view
            assert hash(again) == hash(view)
            assert sampled.count_tiles() == tiles
        # These cost the most, so each state has them for one seat.
        assert as_bytes(again) == as_bytes(view)
        assert sampled == game.sample_state(view, seed=number)
        assert game.from_text(sampled.to_text()).to_text() == sampled.to_text()


def test_a_sampled_state_is_whole_for_the_other_seats_too(game):
    for number, state in enumerate(some_states(game, 6, "whole")):
        for start in (state, game.from_text(state.to_text())):
            sampled = game.sample_state(start.view(0), seed=number)
            for _ in range(6):
                view = sampled.view(1)
                assert game.sample_state(view, seed=1).view(1) == view
                if sampled.is_over:
                    break
                seat = sampled.to_act[0]
                sampled = sampled.play(seat, sampled.legal_actions(seat)[0])


def test_samples_differ_in_what_is_hidden(game):
    view = game.deal(3).view(0)
    assert len({game.sample_state(view, seed) for seed in range(5)}) == 5


def test_hidden_tiles_never_change_a_view_a_refusal_or_a_bot(game):
    """Two worlds that one seat cannot tell apart, reached by different hidden tiles."""
    for number, state in enumerate(some_states(game, 16, "hidden")):
        for seat in state.to_act:
            view = state.view(seat)
            other = game.sample_state(view, seed=number)
            other_view = other.view(seat)
            assert other != state
            assert str(other_view) == str(view)
            assert other_view.guide() == view.guide()
            assert str(refusal(other, seat, "win 1")) == str(refusal(state, seat, "win 1"))
            for level in BOTS:
                bot = chaguan.bot(level, seed=5)
                choice = bot.choose(view)
                assert bot.choose(other_view) == choice
                assert choice in state.legal_actions(seat)


def test_every_seat_always_has_an_answer_and_every_forced_pass_a_reason(game):
    *in_play, _ = played_deal(game, 0)
    for state in in_play:
        for view in map(state.view, range(game.num_seats)):
            doubts = questions_for(game.rulebook, view, passed=[])
            assert {say(*question): say(*answer) for question, answer in doubts}
            if view.legal_actions == (PASS,):
                assert list(game.rulebook.why_passed(view))


def test_the_seed_is_in_no_view_or_position(game):
    seed = 0xFEDCBA9876543210FEDCBA9876543210
    state = game.deal(seed)
    for shown in (state.to_text(), *(as_bytes(state.view(s)).decode() for s in watchers(game))):
        assert f"{seed:x}" not in shown
        assert str(seed) not in shown


def test_a_seed_gives_one_deal_and_none_a_fresh_one(game):
    assert game.deal(7) == game.deal(7)
    assert game.deal(7) != game.deal(8)
    assert game.deal() != game.deal()


def test_states_and_views_pickle_and_draw_themselves(game):
    for state in some_states(game, 4, "pickled"):
        for thing in (state, state.view(0), state.view(None)):
            assert pickle.loads(pickle.dumps(thing)) == thing
            assert "Seat 1" in str(thing)
            assert "Seat 1" in thing._repr_html_()
        assert json.loads(as_bytes(state.view(0))) == state.view(0).to_json()


def test_every_event_has_words(game):
    for deal in deals_of(game):
        for seat in watchers(game):
            assert all(str(event) for event in deal[-1].view(seat).history)


def test_a_record_round_trips(game):
    match = short_match(game)
    if not match.is_over:
        match = finish_deal(match.next_deal())
    names = ["Mei", "文", "North, Jr", "<b>"][: game.num_seats]
    record = json.loads(json.dumps(match.to_record(players=names)))
    replayed = chaguan.replay(record)
    assert replayed == match
    assert replayed.to_record() == record
    assert replayed.totals == match.totals
    assert replayed.view(0) == match.view(0)
    assert pickle.loads(pickle.dumps(match)) == match


def test_a_record_holds_only_finished_deals(game):
    assert chaguan.Match(game, seed=11).to_record()["deals"] == []
    assert len(short_match(game).next_deal().to_record()["deals"]) == 1


def test_the_game_has_its_words(game):
    for key in (
        "name",
        "chinese",
        "tagline",
        "example",
        "notation",
        f"rules-about.{game.options['rules']}",
    ):
        assert say(f"{game.name}.{key}")
    for option in game.rulebook.options:
        assert say(f"option.{option.name}")
        assert say(f"option-about.{option.name}").endswith(".")
        assert all(say(f"why-not.{why}") for why in option.refused_under.values())
        words = [choice for choice in option.choices if type(choice) is not int]
        prefix = f"{game.name}.rules" if option.name == "rules" else "choice"
        assert all(say(f"{prefix}.{str(word).lower()}") for word in words)
    assert say(f"stake-unit.{game.name}")
    assert chaguan.Match(game, stake=2).options["stake"] == "2"
    in_brief = game.rulebook.how_to_play({**game.options, **chaguan.Match(game).options})
    assert len([str(paragraph) for paragraph in in_brief]) > 1


def test_the_game_has_its_pages(game):
    assert (folder_of(game.name) / "web" / "index.js").is_file()


def test_the_game_has_its_book_and_lessons(game):
    folder = folder_of(game.name)
    assert all((folder / "book" / f"{language}.md").is_file() for language in LANGUAGES)
    first = lessons_of(game.name)[0]
    assert attempt(first, 0, solution(first, 0)).is_right


def test_a_score_sheet_has_an_entry_for_a_win(game):
    win = sheet_rules_of(game).kinds[0]
    assert win.name == "win"
    assert WINNER in win.fields
    assert say(f"entry.win.{game.name}")


def test_random_playouts_end_with_returns_that_sum_to_zero(game):
    playouts = chaguan.arena.random_playouts(game, deals=3)
    assert playouts.returns.shape == (3, game.num_seats)
    assert abs(playouts.returns.sum(axis=1)).max() < 1e-3
    assert playouts.lengths.min() > 0
