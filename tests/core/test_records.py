import pytest

import chaguan
from chaguan.games import GAMES, open_match
from tests.playing import correct_the_rules, every_rule_set, finish_deal, golden_record, label

GOLDEN_SEED = 2026
RULE_SETS = list(every_rule_set())


def golden(name):
    return golden_record(chaguan.load("majiang" if name == "mahjong" else name))


@pytest.mark.parametrize("game", RULE_SETS, ids=label)
def test_the_golden_record_replays_to_itself(game):
    record = golden_record(game)
    match = chaguan.replay(record)
    assert match.game == game
    assert match.to_record() == record


@pytest.mark.parametrize("game", RULE_SETS, ids=label)
def test_the_golden_seed_still_gives_the_golden_deals(game):
    record = golden_record(game)
    match = open_match(game.name, record["options"], seed=GOLDEN_SEED)
    for number, deal in enumerate(record["deals"]):
        match = match.next_deal() if number else match
        for move in deal["actions"]:
            seat, action = move.split(": ")
            match = match.play(int(seat), action)
    assert match.is_over
    assert match.to_record() == record


@pytest.mark.parametrize("game", GAMES)
def test_replay_uses_the_stored_tiles_and_throws(game):
    record = golden(game)
    for deal in record["deals"]:
        deal["seed"] = "0"
    assert chaguan.replay(record).totals == chaguan.replay(golden(game)).totals


def damaged(game, path, value):
    record = part = golden(game)
    *parents, last = path
    for key in parents:
        part = part[key]
    part[last] = value(part[last]) if callable(value) else value
    return record


@pytest.mark.parametrize(
    ("game", "path", "value", "named"),
    [
        ("mahjong", ["format"], 2, "Upgrade"),
        ("mahjong", ["game"], "go", "no game called “go”"),
        ("mahjong", ["options"], {"jokers": 1}, "jokers"),
        ("mahjong", ["options", "deals"], 1, "Deal 2.*match is over"),
        ("mahjong", ["players"], ["a", "b", "c", "\x1b[2J"], "cannot be a name"),
        ("mahjong", ["deals"], "none", "must be a list"),
        ("mahjong", ["deals", 1], {}, "Deal 2.*“seed” is missing"),
        ("mahjong", ["deals", 0, "seed"], "tea", "hexadecimal"),
        ("mahjong", ["deals", 0, "revision"], 99, "Upgrade"),
        ("mahjong", ["deals", 0, "revision"], 0, "revision"),
        ("mahjong", ["deals", 0, "tiles"], lambda tiles: tiles[3:], "tiles in all is 135,"),
        ("mahjong", ["deals", 0, "tiles"], lambda tiles: tiles + " 7p", "5 of 7p"),
        ("mahjong", ["deals", 0, "throws"], "77", "not a throw"),
        ("mahjong", ["deals", 1, "actions", 4], "0: kong 9z", "Deal 2.*Action 5, “kong 9z”"),
        ("mahjong", ["deals", 0, "actions", 0], 5, "Action 1"),
        ("mahjong", ["deals", 0, "actions"], lambda moves: moves[:-1], "not over"),
        ("mahjong", ["deals", 0, "actions"], lambda moves: [*moves, "0: pass"], "deal is over"),
        ("heaven-nine", ["deals", 0, "scores"], [1, 2, 3, 4], r"\[1, 2, 3, 4\] for scores"),
        ("heaven-nine", ["deals", 0, "winner"], None, "for winner"),
        ("heaven-nine", ["deals", 1, "conditions", "streak"], 9, "9 for streak"),
        ("shuanglu", ["deals", 0, "throws"], lambda throws: throws + " 66", "throws"),
        ("shuanglu", ["deals", 0, "throws"], lambda throws: throws[:-3], "throws"),
    ],
)
def test_damage_is_named(game, path, value, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        chaguan.replay(damaged(game, path, value))


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_under_rules_since_corrected_opens_as_stored(game, monkeypatch):
    record = damaged(game, ["deals", 0, "actions", 0], "0: a move since outlawed")
    correct_the_rules(monkeypatch, game)
    match = chaguan.replay(record)
    assert match.totals == chaguan.replay(golden(game)).totals
    record["deals"][0]["outdated"] = True
    assert match.to_record() == record
    with pytest.raises(chaguan.InvalidInput, match="Deal 1"):
        chaguan.replay(damaged(game, ["deals", 0, "tiles"], "junk"))


def test_a_replayed_match_can_be_played_on():
    record = damaged("heaven-nine", ["deals"], lambda deals: deals[:1])
    match = finish_deal(chaguan.replay(record).next_deal())
    assert match.to_record()["deals"][0] == record["deals"][0]
    assert chaguan.replay(match.to_record()) == match
