"""Every game and rule set, and ways to play them through."""

import gc
import json
import random
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from unittest.mock import patch

import chaguan
from chaguan.core.options import options_to_write
from chaguan.games import GAMES, find_rulebook, spec_of
from chaguan.games.shuanglu.rules import state as shuanglu_rules
from chaguan.games.shuanglu.rules import view as shuanglu_view

GOLDEN = Path(__file__).with_name("golden") / "records"

# Between them, these give every house rule a value that is no rule set's default.
HOUSE_RULES = {
    "mahjong": [
        {"rules": "hong-kong", "min_faan": 0, "limit": 4, "scale": "full-spicy", "payer": "shared"},
        {"rules": "hong-kong", "min_faan": 1, "flowers": False, "liability": False},
    ],
    "heaven-nine": [
        {"rules": "wong", "whole_set_lead": False, "must_beat": False, "scholar_supreme": True},
        {"rules": "hong-kong", "whole_set_lead": True, "must_beat": True, "scholar_supreme": False},
    ],
    "shuanglu": [
        {"reading": "english", "stack_limit": None, "win_tokens": 2, "double_tokens": 5},
    ],
    "ta-gou-ta-doi": [{"rules": rules, "players": n} for rules in ("easy", "hard") for n in (2, 4)],
}


def every_rule_set():
    for name in GAMES:
        for rules in find_rulebook(name).rule_options[0].choices:
            yield chaguan.load(name, rules=rules)


def every_game():
    """Each rule set as it comes, and some with house rules."""
    yield from every_rule_set()
    for name in GAMES:
        yield from (chaguan.load(name, **options) for options in HOUSE_RULES.get(name, ()))


def label(game):
    stated = options_to_write(game.rulebook.rule_options, game.options)
    return "-".join(map(str, (game.name, *stated.values())))


def golden_record(game):
    path = GOLDEN / f"{game.name}.{game.options['rules']}.json"
    return json.loads(path.read_text(encoding="utf-8"))


def states_of_a_deal(game, seed):
    """Every state of a deal, played well enough to be won and loosely enough to wander."""
    luck = random.Random(seed)
    state = game.deal(seed)
    yield state
    while not state.is_over:
        seat = luck.choice(state.to_act)
        level = luck.choice(["novice"] * 6 + ["regular", "random"])
        state = state.play(seat, chaguan.bot(level, seed).choose(state.view(seat)))
        yield state


@cache
def played_deal(game, seed):
    """`states_of_a_deal`, played once for all the tests that read it."""
    return tuple(states_of_a_deal(game, seed))


@cache
def short_match(game):
    """A match whose first deal is over."""
    return finish_deal(chaguan.Match(game, seed=11))


@contextmanager
def rereading(most_turns=None):
    """For tests that go over the same states many times, each in its own way."""
    # A table needs only Shuanglu's last few turns, and each takes milliseconds to work out.
    turn_for = lru_cache(most_turns)(shuanglu_rules.turn_for)
    thresholds = gc.get_threshold()
    # The collector would search all these states for cycles again and again, and find none.
    gc.set_threshold(200_000)
    try:
        with (
            patch.object(shuanglu_rules, "turn_for", turn_for),
            patch.object(shuanglu_view, "turn_for", turn_for),
        ):
            yield
    finally:
        turn_for.cache_clear()
        gc.set_threshold(*thresholds)


def finish_deal(match, level="novice"):
    bot = chaguan.bot(level, seed=1)
    while not match.state.is_over:
        seat = match.state.to_act[0]
        match = match.play(seat, bot.choose(match.view(seat)))
    return match


def play_match(match, level="novice", most_deals=1000):
    match = finish_deal(match, level)
    while not match.is_over and match.view(None).match.deal < most_deals:
        match = finish_deal(match.next_deal(), level)
    return match


def correct_the_rules(monkeypatch, game):
    """From here on, the game's rules are one revision later than its stored deals."""
    rulebook = find_rulebook(game)
    corrected = replace(rulebook, revision=rulebook.revision + 1)
    monkeypatch.setitem(vars(spec_of(game)), "rulebook", corrected)


def play_all(state, *actions):
    """Play each action for the first seat that is to act."""
    for action in actions:
        state = state.play(state.to_act[0], action)
    return state


def texts(state, seat):
    return [str(action) for action in state.legal_actions(seat)]


def refusal(state, seat, action):
    """The IllegalAction that playing this raises."""
    try:
        state.play(seat, action)
    except chaguan.IllegalAction as error:
        assert str(error).endswith(".")
        return error
    raise AssertionError(f"{action!r} was accepted")
