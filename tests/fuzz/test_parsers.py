"""Whatever a parser is given, it refuses in our own words, or gives something that can be used."""

import inspect
import json
import pickle
from contextlib import contextmanager

import pytest

import chaguan
from chaguan.bots import LEVELS
from chaguan.core.match import all_options
from chaguan.core.text import quote
from chaguan.core.words import LANGUAGES, in_language
from chaguan.games import heaven_nine, mahjong, open_match
from tests.fuzz.mangler import Mangler
from tests.fuzz.settings import TIMES
from tests.playing import (
    correct_the_rules,
    every_game,
    golden_record,
    label,
    played_deal,
    rereading,
    short_match,
)

HAND = "123m456p789s11z555z"
CALLS = {
    mahjong.shanten: [{"hand": HAND}, {"hand": ["1m", "東", "🀄", "5 of dots"]}],
    mahjong.waits: [{"hand": "1112345678999m"}, {"hand": "一二三萬 east"}],
    mahjong.score: [
        {"hand": HAND, "win": "1m", "seat_wind": "S", "round_wind": "W", "flowers": "15f"},
        {"hand": HAND, "self_drawn": True, "heavenly": True, "last_tile": False},
        {"hand": "55z", "win": "5z", "exposed": ["123m", "777p"], "concealed_kongs": "1111z 2222z"},
        {"hand": "234m55z", "exposed": ["1111m", "777p", "666z"], "replacement": 1},
    ],
    heaven_nine.settle: [
        {"won": [3, 2, 2, 1], "winner": 0, "dealer": 1, "streak": 2, "rules": "hong-kong"},
        {"won": [8, 0, 0, 0], "winner": 0, "dealer": 0, "endings": ["eight-straight"]},
    ],
}


@pytest.fixture(scope="module", params=list(every_game()), ids=label)
def game(request):
    with rereading(most_turns=600):
        yield request.param


@contextmanager
def only(error_type, given):
    """Let the one error through in silence, if it can be told in every language and sent."""
    try:
        yield
    except error_type as error:
        for language in LANGUAGES:
            with in_language(language):
                assert str(error).isprintable(), described(given)
                assert len(str(error)) < 3000, described(given)
        json.dumps(error.values, ensure_ascii=False, allow_nan=False).encode()
    except Exception as error:
        error.add_note(f"Given {described(given)}")
        raise


def described(given):
    try:
        return ascii(given)
    except (RecursionError, ValueError):
        return quote(given)


def outcome(call, given, error_type=chaguan.InvalidInput):
    """What the call gives, or None if it refuses."""
    with only(error_type, given):
        return call(given)
    return None


def use(state, luck):
    """Show the state in every way, and play on from it. Nothing may be refused now."""
    game = state.game
    with only((), state.to_text()):
        for _ in range(3):
            text = state.to_text()
            assert game.from_text(text).to_text() == text
            view = state.view(luck.choice([None, *range(game.num_seats)]))
            json.dumps(view.to_json())
            with in_language(luck.choice(LANGUAGES)):
                assert str(view)
                assert all(map(str, view.history))
            assert game.sample_state(view, seed=1).view(view.seat) == view
            if state.is_over:
                break
            seat = luck.choice(state.to_act)
            json.dumps(state.view(seat).guide())
            bot = chaguan.bot(luck.choice(LEVELS), seed=1)
            state = state.play(seat, bot.choose(state.view(seat)))


def states_of(game):
    return [state for seed in range(min(TIMES, 8)) for state in played_deal(game, seed)]


def test_actions(game):
    turns = [(state, seat) for state in states_of(game) for seat in state.to_act]
    listed = [str(action) for state, seat in turns for action in state.legal_actions(seat)]
    luck = Mangler(f"actions {label(game)}", listed)
    for _ in range(10 * TIMES):
        state, seat = luck.choice(turns)
        view = state.view(seat)
        for _ in range(15):
            text = str(luck.choice(view.legal_actions if luck.random() < 0.7 else listed))
            action = outcome(view.read_action, luck.value(text), chaguan.IllegalAction)
            if action is not None:
                assert action in view.legal_actions
                assert state.play(seat, action) != state
        outcome(state.legal_actions, luck.junk())


def test_positions(game):
    states = states_of(game)
    lines = [state.to_text() for state in (*states[::5], states[-1])]
    luck = Mangler(f"positions {label(game)}", lines)
    fields = [field for line in lines for field in line.split("; ")[2:]]
    for _ in range(20 * TIMES):
        parts = luck.choice([*states, *states[-1:] * 5]).to_text().split("; ")
        # Whole fields from other moments of the deal get past the parser, to the checks behind it.
        if luck.random() < 0.3:
            borrowed = luck.choice(fields)
            name = borrowed.partition("=")[0]
            parts = [part for part in parts if not part.startswith(f"{name}=")] + [borrowed]
        else:
            parts = luck.value(parts)
        is_text = isinstance(parts, list) and all(isinstance(part, str) for part in parts)
        if state := outcome(game.from_text, "; ".join(parts) if is_text else parts):
            use(state, luck)


def keywords_for(state):
    """What `setup` takes, for a deal's first state."""
    written = dict(part.split("=") for part in state.to_text().split("; ")[1:])
    keywords = {}
    for name, keyword in inspect.signature(state.game.rulebook.setup).parameters.items():
        if name in written:
            keywords[name] = written[name].split(" | ") if "|" in written[name] else written[name]
        elif keyword.default is not keyword.empty:
            keywords[name] = keyword.default
    return keywords


def with_keywords(call):
    def called(keywords):
        # Python itself refuses keywords that are not text, or that repeat an argument.
        names = keywords if isinstance(keywords, dict) else [None]
        if all(isinstance(name, str) and name not in ("self", "name", "game") for name in names):
            return call(**keywords)
        return None

    return called


def test_tiles_in_a_setup(game):
    first = played_deal(game, 0)[0]
    keywords = keywords_for(first)
    assert game.setup(**keywords)
    luck = Mangler(f"setup {label(game)}", [first.to_text()])
    for _ in range(15 * TIMES):
        if state := outcome(with_keywords(game.setup), luck.value(keywords)):
            use(state, luck)


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__name__)
def test_tiles_in_a_calculator(call):
    luck = Mangler(call.__name__, [str(CALLS[call])])
    names = list(inspect.signature(call).parameters)
    for keywords in CALLS[call]:
        call(**keywords)
        for _ in range(60 * TIMES):
            name = luck.choice(names)
            damaged = keywords | {name: luck.value(keywords.get(name))}
            result = outcome(with_keywords(call), damaged)
            assert pickle.loads(pickle.dumps(result)) == result


def test_options_and_conditions(game):
    match = short_match(game)
    options = dict.fromkeys(option.name for option in game.rulebook.options) | all_options(match)
    conditions = match.to_record()["deals"][0]["conditions"]
    choices = [str(choice) for option in game.rulebook.options for choice in option.choices]
    luck = Mangler(f"options {label(game)}", [*options, *choices])

    def opened(given):
        return open_match(game.name, given, seed=1) if isinstance(given, dict) else None

    for _ in range(3 * TIMES):
        if other := outcome(opened, luck.value(options)):
            assert all_options(chaguan.replay(other.to_record())) == all_options(other)
            use(other.state, luck)
        given = luck.value({"seed": 1, **conditions})
        if state := outcome(with_keywords(game.deal), given):
            assert state.view(0)
        outcome(with_keywords(lambda **more: chaguan.load(game.name, **more)), luck.value(options))
        outcome(with_keywords(lambda **more: chaguan.Match(game, **more)), luck.value(options))


@pytest.mark.parametrize("is_outdated", [False, True], ids=["today", "outdated"])
def test_records(game, is_outdated, monkeypatch):
    whole = short_match(game).to_record(["Mei", "文", "🀄", "Zoë"][: game.num_seats])
    (deal,) = whole["deals"]
    deal["take_backs"] = [{"seat": 0, "after": 1, "undone": ["0: pass"]}]
    luck = Mangler(f"records {label(game)} {is_outdated}", [json.dumps(golden_record(game))])
    if is_outdated:
        correct_the_rules(monkeypatch, game.name)
    for _ in range(3 * TIMES):
        record = luck.value(whole) if luck.random() < 0.3 else whole | {"deals": [luck.value(deal)]}
        if match := outcome(chaguan.replay, record):
            with only((), record):
                use_match(match, luck)


def use_match(match, luck):
    written = json.dumps(match.to_record(), ensure_ascii=False).encode()
    assert chaguan.replay(json.loads(written)).totals == match.totals
    assert isinstance(hash(match), int)
    assert str(match.view(0))
    if match.to_record()["deals"] and not match.is_over:
        use(match.next_deal(seed=1).state, luck)
