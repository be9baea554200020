"""The quick copy of a frozen value with some fields changed."""

import pytest

import chaguan
from chaguan.core.frozen import replace


def test_a_copy_has_the_changes_and_nothing_that_the_original_worked_out():
    state = chaguan.load("heaven-nine").deal(seed=1, dealer=0)
    assert state.legal_actions(0)
    copy = replace(state, leader=1)
    assert (state.leader, copy.leader, copy.hands) == (0, 1, state.hands)
    assert copy.legal_actions(0) == ()


@pytest.mark.parametrize("name", ["laeder", "piles"])
@pytest.mark.parametrize("has_been_used", [False, True])
def test_a_name_that_is_no_field_is_refused(name, has_been_used):
    state = replace(chaguan.load("heaven-nine").deal(seed=1))
    if has_been_used:
        state.view(0)
    with pytest.raises(TypeError, match=f"HeavenNineState has no field '{name}'"):
        replace(state, leader=1, **{name: 2})
