"""Every game and rule set, and ways to play them through."""

import random
from dataclasses import replace
from itertools import product

import chaguan
from chaguan.games import PACKAGES, find_rulebook


def every_game():
    """Each game once for every combination of its rule options."""
    for name in PACKAGES:
        declared = find_rulebook(name).rule_options
        for values in product(*(option.choices for option in declared)):
            names = (option.name for option in declared)
            yield chaguan.load(name, **dict(zip(names, values, strict=True)))


def label(game):
    return "-".join(map(str, (game.name, *game.options.values())))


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
    monkeypatch.setattr(f"chaguan.games.{PACKAGES[game]}.rulebook.RULEBOOK", corrected)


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
