"""Take-backs in a record."""

import pytest

import chaguan
from chaguan.games import GAMES
from tests.core.test_records import damaged, golden

ONE = {"seat": 1, "after": 2, "undone": ["1: play 66", "2: play 11"]}


def with_take_backs(take_backs, game="heaven-nine"):
    return damaged(game, ["deals", 0, "take_backs"], take_backs)


@pytest.mark.parametrize("game", GAMES)
def test_take_backs_are_kept_and_change_no_score(game):
    moves = golden(game)["deals"][0]["actions"]
    seat = int(moves[1][0])
    # The first was made on a line of play that went on past the deal's end, and was undone too.
    take_backs = [
        {"seat": seat, "after": len(moves) + 1, "undone": moves[1:2]},
        {"seat": seat, "after": 1, "undone": [*moves[1:], moves[0]]},
    ]
    record = with_take_backs(take_backs, game)
    match, straight = chaguan.replay(record), chaguan.replay(golden(game))
    assert match.to_record() == record
    assert match.totals == straight.totals
    assert match != straight
    assert hash(match) == hash(chaguan.replay(record))


@pytest.mark.parametrize("none", [[], None])
def test_a_deal_without_any_is_written_without_the_key(none):
    assert chaguan.replay(with_take_backs(none)).to_record() == golden("heaven-nine")


def test_a_take_back_is_read_as_typed():
    typed = {"seat": "１", "after": 2.0, "undone": ["1 : PLAY 66", "2:play  11"]}
    assert chaguan.replay(with_take_backs([typed])).to_record() == with_take_backs([ONE])


@pytest.mark.parametrize(
    ("take_backs", "named"),
    [
        (3, "“take_backs” must be a list"),
        ([ONE] * 1001, "too many take_backs. The limit is 1000"),
        ([ONE, "oops"], "Take-back 2 is wrong. A take-back is a JSON object"),
        ([{}], "Take-back 1.*“seat” is missing"),
        ([ONE | {"seat": 4}], "seat must be a whole number from 0 to 3"),
        ([ONE | {"after": -1}], "after must be a whole number"),
        ([ONE | {"after": 500}], "after must be a whole number"),
        ([ONE | {"after": 5}, ONE], "Take-back 1.*from 0 to 4"),
        ([ONE | {"undone": "1: play 66"}], "“undone” must be a list"),
        ([ONE | {"undone": []}], "start with an action by seat 1"),
        ([ONE | {"undone": ["2: play 11"]}], "start with an action by seat 1"),
        ([ONE | {"undone": ["1: play 66", 7]}], "Take-back 1.*Action 2"),
        ([ONE | {"undone": ["1: play 66", "7: play 11"]}], "no seat “7”"),
        ([ONE | {"undone": ["1: play 66"] * 20_001}], "too many actions"),
    ],
)
def test_a_bad_take_back_is_named(take_backs, named):
    with pytest.raises(chaguan.InvalidInput, match=f"Deal 1.*{named}"):
        chaguan.replay(with_take_backs(take_backs))
