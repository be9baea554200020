"""The steps of a replay."""

import json

import pytest

import chaguan
from chaguan.coach.reviews import decisions
from chaguan.core.replay import match_at_each_move
from chaguan.games import GAMES
from chaguan.service.review import records
from chaguan.service.review.records import Player
from chaguan.service.review.replay import replay_steps
from tests.extent import usually
from tests.playing import correct_the_rules, every_rule_set, golden_record, label
from tests.review.records import checked, two_deals, views_in

RULE_SETS = usually([chaguan.load("mahjong")], thoroughly=list(every_rule_set()))


def steps(record, deal=1, seat=0, *, hands_open=False):
    return json.loads(replay_steps(checked(record), deal, seat, hands_open=hands_open))["steps"]


@pytest.mark.parametrize("game", RULE_SETS, ids=label)
def test_the_steps_add_up_to_the_seats_own_views_and_miss_no_event(game):
    record = golden_record(game)
    deal = len(record["deals"])
    matches = match_at_each_move(chaguan.replay(record), deal)
    all_steps = steps(record, deal, seat=1)
    for moves_made, view in views_in(all_steps):
        assert view == matches[moves_made].view(1).to_json() | {"legal_actions": []}
    assert view["is_over"]
    assert all(step["events"] for step in all_steps)
    assert len(json.dumps(all_steps)) < 1000 * len(all_steps)


@pytest.mark.parametrize("game", GAMES)
def test_a_choice_is_told_first_in_the_next_step_unless_it_is_a_pass(game):
    """The page puts a mistake's badge on that event."""
    record = two_deals(game)
    all_steps = steps(record, deal=2)
    choices = list(decisions(chaguan.replay(record), 2, 0))
    assert choices
    for choice in choices:
        after = next(step for step in all_steps if step["moves_made"] >= choice.move)
        if choice.played.text != "pass":
            assert (after["moves_made"], after["events"][0]["values"]["seat"]) == (choice.move, 0)


def test_with_hands_open_every_draw_is_named():
    record = golden_record(chaguan.load("mahjong"))
    matches = match_at_each_move(chaguan.replay(record), 1)
    for moves_made, view in views_in(steps(record, hands_open=True)):
        assert view["open_hands"] == list(map(list, matches[moves_made].state.hands))
    draws = [event for event in view["history"] if event["code"].startswith("mahjong.drew")]
    assert {event["values"]["seat"] for event in draws if "tile" in event["values"]} == {0, 1, 2, 3}
    assert all("tile" in event["values"] for event in draws)


def test_a_deal_from_older_rules_is_shown_as_far_as_it_plays(monkeypatch):
    record = two_deals()
    record["deals"][0]["actions"][5] = "0: play 99"
    correct_the_rules(monkeypatch, "heaven-nine")
    assert [result["outdated"] for result in json.loads(checked(record).results)] == [True, False]
    *_, (moves_made, view) = views_in(steps(record))
    assert (moves_made, view["is_over"]) == (5, False)
    *_, (_, view) = views_in(steps(record, deal=2))
    assert view["match"]["past_scores"] == [deal["scores"] for deal in record["deals"]]


def test_a_deal_of_too_many_moves_is_refused(monkeypatch):
    monkeypatch.setattr(records, "MAX_MOVES", 3)
    with pytest.raises(chaguan.InvalidInput, match="The limit is 3 moves"):
        steps(two_deals())


def test_names_that_chaguan_made_up_are_left_for_the_page_to_translate():
    names = ["Player 1", "Oolong (Master bot)", "Jasmine", "<b>Mei</b>"]
    assert checked(two_deals() | {"players": names}).players == (
        Player("human"),
        Player("master"),
        Player("bot"),
        Player("human", "<b>Mei</b>"),
    )
