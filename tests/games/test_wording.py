"""The games' words: names, plurals, workings and the word "You"."""

import re

import pytest

import chaguan
from chaguan.cli.arguments import read_options
from chaguan.core.match import all_options
from chaguan.core.words import ENGLISH, SIMPLIFIED, TRADITIONAL, say, written_entries
from chaguan.games import GAMES, open_match
from chaguan.games.heaven_nine import settle
from chaguan.games.shuanglu.rules.variants import VARIANTS
from tests.games.test_mahjong import DEALER, IDLE, MAJIANG, SIMPLE, WINS, answer, table
from tests.playing import every_rule_set, label, play_all, played_deal

NAMES = ["Mei", "You", "Bo", "Lan"]
ONE_AND_A_PLURAL = re.compile(r"\b1 (faan make|tiles|tokens|pips|horses|pieces|flowers|points)\b")


def test_you_has_its_capital_only_at_the_start_of_a_sentence():
    assert say("event.heaven-nine.pays-for", {"seat": 1}, NAMES) == "paid in place of you"
    assert say("event.heaven-nine.pays-for", {"seat": 0}, NAMES) == "paid in place of Mei"
    assert say("match.shared", {"seats": [0, 1]}, NAMES) == "Mei, you shared first place"
    assert say("match.shared", {"seats": [1, 2]}, NAMES) == "You, Bo shared first place"
    kong = say("event.mahjong.added-kong", {"seat": 1, "tile": "1z"}, NAMES)
    assert kong.startswith("Kong! You added")


def test_no_event_needs_its_player_to_be_a_third_person():
    third_person = re.compile(r":seat\}('s| \w+s\b|.*, and (is|has) )")
    events = [text for key, text in written_entries(ENGLISH).items() if key.startswith("event.")]
    assert list(filter(third_person.search, events)) == []


@pytest.mark.parametrize("name", GAMES)
def test_one_of_a_thing_is_singular(name):
    for game in (game for game in every_rule_set() if game.name == name):
        view = played_deal(game, 0)[-1].view(0)
        workings = [line for payment in view.payments for line in payment.working]
        assert not ONE_AND_A_PLURAL.search(" ".join(map(str, (view, *view.history, *workings))))


def test_workings_are_written_as_sums():
    payments = settle(won=(1, 1, 0, 6), winner=1, dealer=1).payments
    assert [str(payment.working[0]) for payment in payments] == [
        "4 − 1 = 3 for winning 1 tile",
        "5 for winning no tile",
        "6 − 4 = 2 for winning 6 tiles",
    ]
    assert say("event.mahjong.share", {"faan": 1, "share": 2}) == "a share of 2 for 1 faan"


@pytest.mark.parametrize("language", [TRADITIONAL, SIMPLIFIED])
def test_majiang_is_not_called_ordinary_but_can_be_typed_so(language):
    name = written_entries(language)["mahjong.rules.majiang"]
    assert "普通" not in name
    for typed in (name, "普通"):
        assert chaguan.load("mahjong", **read_options("mahjong", typed)) == chaguan.load("majiang")


@pytest.mark.parametrize("game", [SIMPLE, MAJIANG], ids=label)
def test_a_mahjong_win_names_the_discarder_and_sets_the_tile_apart(game):
    state = table(DEALER, *IDLE[1:], WINS, game=game).play(0, "discard 5s")
    view = answer(state, seat3="win").view(1)
    assert str(view.history[-1]).endswith("Seat 3 won on the 5 of bamboo, discarded by Seat 0")
    assert "4s 6s + 5s" in str(view)


def test_a_ta_gou_ta_doi_win_says_where_its_last_piece_came_from():
    game = chaguan.load("ta-gou-ta-doi", players=2)
    dealt = game.setup(hands=["r1 r1 r3 r3 r5 r5", "b3 b3 b4 b4 b5"], stock="r4 b5 b8")
    ways = {
        "The hand was complete as it was dealt.": ["win"],
        "The winning piece was the red chariot (5), discarded by Seat 0.": [
            *("discard r5", "take", "win")
        ],
        "The winning piece was the black chariot (5), drawn from the ring.": [
            *("discard r5", "draw", "discard r4", "draw", "win")
        ],
    }
    for words, actions in ways.items():
        assert play_all(dealt, *actions).view(None).history[-1].reasons() == [words]


@pytest.mark.parametrize("rules", VARIANTS)
def test_how_to_play_has_the_handicaps_of_every_variant(rules):
    match = open_match("shuanglu", {"rules": rules, "head_start": 3, "first": "black"})
    text = " ".join(map(str, match.game.rulebook.how_to_play(all_options(match))))
    assert "Black starts the match with 3 tokens" in text
    assert "Black throws first" in text


def test_how_to_play_offers_no_double_win_where_it_is_worth_no_more():
    match = open_match("shuanglu", {"rules": "sijiaba", "double_tokens": 1})
    text = " ".join(map(str, match.game.rulebook.how_to_play(all_options(match))))
    assert "bear off all wins 1 token." in text
    assert "win 1 token at once" in text
