import copy
import pickle

import pytest

import chaguan
from chaguan.core.action import LazyActions
from tests.playing import refusal

GAME = chaguan.load("shuanglu")
START = "24:2 13:5 8:3 6:5"


def opening(throw):
    return GAME.setup(horses=[START, START], dice=[throw])


def test_they_pass_for_the_tuple_that_a_view_has():
    state = opening("31")
    lazy, listed = state.legal_actions(0), state.view(0).legal_actions
    assert isinstance(lazy, LazyActions)
    assert type(listed) is tuple
    assert lazy == listed
    assert listed == lazy
    assert lazy == opening("31").legal_actions(0)
    assert lazy != opening("32").legal_actions(0)
    assert lazy != list(listed)
    assert (len(lazy), hash(lazy), repr(lazy)) == (len(listed), hash(listed), repr(listed))
    for again in (pickle.loads(pickle.dumps(lazy)), copy.deepcopy(lazy)):
        assert type(again) is tuple
        assert again == listed


def test_they_are_indexed_and_searched_as_a_tuple_is():
    lazy, listed = opening("31").legal_actions(0), opening("31").view(0).legal_actions
    for index in (0, 5, -1, slice(2, 5), slice(None, None, -1)):
        assert lazy[index] == listed[index]
    assert "8/5 6/5" in lazy
    assert lazy.index("8/5 6/5") == listed.index("8/5 6/5")
    with pytest.raises(IndexError):
        lazy[len(listed)]
    with pytest.raises(TypeError):
        lazy[1.0]


def test_only_an_action_just_picked_from_the_same_state_goes_unchecked():
    state = opening("31")
    assert refusal(state, 0, None).code == refusal(state, 0, 7).code
    earlier, latest = state.legal_actions(0)[0], state.legal_actions(0)[1]
    assert state.play(0, earlier) == state.play(0, earlier.text) != state.play(0, latest)
    assert refusal(state, 1, latest).code == "not-your-turn"
    assert refusal(state, 0, opening("64").legal_actions(0)[0]).code == "shuanglu.wrong-distance"
