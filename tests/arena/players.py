"""Bots for the arena's tests. Workers import them from here."""

import os
import random
import sys

import numpy as np

import chaguan

QUICK_GAME = chaguan.load("ta-gou-ta-doi", players=2)
FOUR_SEATS = chaguan.load("heaven-nine")


def first(view):
    return view.legal_actions[0]


def last(view):
    return view.legal_actions[-1]


def lucky(view):
    """Choose with both global generators, as users' bots do."""
    place = random.randrange(100) + np.random.randint(100)
    return view.legal_actions[place % len(view.legal_actions)]


def raising(view):
    if view.seat == 1 and len(view.history) > 3:
        raise RuntimeError("out of tea")
    return first(view)


def exiting(view):
    sys.exit(0)


def crashing(view):
    os._exit(3)


def figures(result):
    """Return what a result says of its bots, whatever they are called."""
    return [(score.mean, score.standard_error, score.wins) for score in result.bots]


def refusal_code(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except chaguan.InvalidInput as refusal:
        assert "{" not in str(refusal)
        return refusal.code
    raise AssertionError("it was accepted")
