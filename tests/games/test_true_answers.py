"""Every answer to "Why can't I…?" in seeded deals is put to the rules.

Each answer has a claim here, which is checked on the whole state and mostly by its legal actions.
An answer that has none fails.
"""

import random
from collections import Counter
from itertools import combinations

import pytest

from chaguan.core.action import PASS
from chaguan.games.heaven_nine.rules import tricks
from chaguan.games.heaven_nine.rules.options import rule_set
from chaguan.games.heaven_nine.rules.tiles import FAMILY_OF
from chaguan.games.mahjong import shanten
from chaguan.games.mahjong.hands.shapes import is_complete, is_thirteen_orphans
from chaguan.games.mahjong.hands.tiles import KINDS, ORPHANS, RUNS, in_order
from chaguan.games.shuanglu.rules.board import BAR
from chaguan.games.ta_gou_ta_doi.rules import options as nines
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from tests.extent import usually
from tests.games.test_heaven_nine import endgame
from tests.games.test_mahjong import answer
from tests.games.test_mahjong_hong_kong import FLUSH, IDLE, SMALL, discarding, position
from tests.playing import every_game, label, play_all, played_deal

QUICK_DEALS = usually(15, thoroughly=60)


class Asker:
    """A seat that asks a question in a position. Its methods are the answers' claims."""

    def __init__(self, state, seat, question):
        self.state, self.seat, self.question = state, seat, question
        self.view = state.view(seat)
        self.verbs = {action.verb for action in state.legal_actions(seat)}

    def holds(self, paragraph):
        claim = getattr(self, paragraph.key.rpartition(".")[2].replace("-", "_"))
        return claim(**paragraph.values)

    def not_your_turn(self):
        return self.seat not in self.state.to_act

    def you_can(self):
        return "win" in self.verbs


class Mahjong(Asker):
    def waits(self):
        hands = {tile: (*self.view.hand, tile) for tile in KINDS if self.view.hand.count(tile) < 4}
        has_orphans = self.view.options["rules"] == "hong-kong"
        return {
            tile
            for tile, hand in hands.items()
            if is_complete(hand) or (has_orphans and is_thirteen_orphans(hand))
        }

    def is_kong_concealed(self):
        return self.state.phase == "robbing" and self.state.kong_on_offer.fed_by is None

    def waiting(self, waits, min_faan=0):
        is_barred_now = self.verbs and self.state.offered in waits
        is_true = set(waits) == self.waits() and min_faan == self.state.rules.min_faan
        return is_true and not is_barred_now and self.view.answer != "win"

    waiting_with_faan = waiting

    def other_waits(self, tile, waits):
        return set(waits) == self.waits() and tile not in waits

    def not_complete(self, count):
        return count == shanten(self.view.hand) + 1 > 0

    def not_ready(self, count, from_ready):
        return self.not_complete(count) and from_ready == shanten(self.view.hand)

    def short_of_orphans(self, count):
        held = Counter(tile for tile in self.view.hand if tile in ORPHANS)
        return count == 14 - len(held) - (max(held.values()) > 1)

    def win_called(self):
        return self.state.answers[self.seat] == "win"

    def too_small(self, faan, min_faan):
        return faan == self.view.win_in_sight.faan < min_faan and "win" not in self.verbs

    was_too_small = too_small

    def passed_win(self, tile):
        return tile in self.state.passed_wins[self.seat]

    def win_after_claim(self):
        return self.state.phase == "claimed" and "win" not in self.verbs

    def no_use(self):
        tile, hand = self.state.offered, self.view.hand
        trios = {in_order((tile, *pair)) for pair in combinations(hand, 2)}
        makes_a_group = any(trio in RUNS or len(set(trio)) == 1 for trio in trios)
        return not makes_a_group and tile not in self.waits()

    def chow_out_of_turn(self):
        return self.state.phase == "asking" and self.seat != (self.state.turn + 1) % 4

    def last_discard(self):
        return not self.state.wall and self.state.phase == "asking"

    def concealed_kong(self):
        return self.is_kong_concealed() and "win" not in self.verbs

    def rob_only_to_win(self):
        could_win = "win" in self.verbs or self.state.offered not in self.waits()
        return self.state.phase == "robbing" and could_win and not self.concealed_kong()

    def no_kongs(self, rules):
        return not self.state.rules.kongs

    def kong_after_claim(self):
        return self.state.phase == "claimed"

    def kong_no_wall(self):
        return not self.state.wall


class HeavenNine(Asker):
    def beating(self):
        """List every set in the game that would take the trick as it stands."""
        rules, trick = rule_set(self.state.game.options), self.state.trick
        is_last = not self.state.hands[trick[0].seat]
        return {
            each for each in tricks.ALL_SETS if tricks.beats(rules, each, trick, is_last=is_last)
        }

    def cannot_beat(self):
        return "play" not in self.verbs

    def you_can(self, tiles):
        return f"play {' '.join(tiles)}" in self.state.legal_actions(self.seat)

    def must_beat(self, tiles):
        return self.you_can(tiles) and "discard" not in self.verbs

    def one_family(self):
        leads = self.state.legal_actions(self.seat)
        return all(len({FAMILY_OF[tile] for tile in lead.tiles}) == 1 for lead in leads)

    def whole_set(self, tiles):
        return self.you_can(tiles) and not self.you_can([self.question.values["tile"]])

    def no_set(self, count):
        best = tricks.best_play(self.state.trick).tiles
        is_by_rank = all(tricks.shape(each) == tricks.shape(best) for each in self.beating())
        longest = max(map(len, self.view.families))
        return longest < count and is_by_rank and best != ("42", "21")

    def wrong_shape(self, best, shape):
        if shape == "catching":
            return self.cannot_beat() and ("42",) in self.beating()
        rules = rule_set(self.state.game.options)
        by_rank = {each for each in tricks.ALL_SETS if tricks.outranks(rules, each, best)}
        return self.cannot_beat() and self.beating() == by_rank

    def weaker(self, tiles, best):
        return self.cannot_beat() and tricks.outranks(rule_set(self.view.options), best, tiles)

    def equal(self, tiles, best):
        strength = rule_set(self.view.options).strength
        return self.cannot_beat() and strength[tiles[0]] == strength[best[0]]

    def shut_out(self):
        return self.cannot_beat() and len(self.view.hand) == 1 and not self.state.won[self.seat]

    def supreme_stands(self):
        return not self.beating()

    chicken_caught = sixes_caught = supreme_stands

    def sixes_stand(self):
        return self.beating() == {("61", "61")}

    def supreme_follows(self):
        return ("42", "21") not in self.beating()

    def last_trick(self):
        return self.state.won[self.seat] > 0

    def win_one_first(self):
        return self.state.won[self.seat] == 0


class Shuanglu(Asker):
    @property
    def own(self):
        return self.state.horses[self.seat]

    def steps(self):
        plays = (action for action in self.state.legal_actions(self.seat) if action != PASS)
        return [play.steps for play in plays]

    def enemies_on(self, point):
        return self.state.horses[1 - self.seat][25 - point]

    def holds(self, paragraph):
        """An answer about a die also says that no play begins with it."""
        die = self.question.values.get("die")
        return super().holds(paragraph) and all(steps[0].die != die for steps in self.steps())

    def beam(self, point, limit):
        return self.enemies_on(point) >= 2

    def lone_horse_blocks(self, point, limit):
        return self.enemies_on(point) == 1 and self.view.options["rules"] == "buda"

    def entry_not_empty(self, point, limit):
        return self.own[BAR] and self.own[point] + self.enemies_on(point)

    was_beam, was_lone_horse, was_not_empty = beam, lone_horse_blocks, entry_not_empty

    def point_full(self, point, limit):
        return self.own[point] == limit

    def gates_shut(self, **_):
        crossings = [
            step for steps in self.steps() for step in steps if step.start > 12 >= step.end
        ]
        return len(set(self.view.dice)) == 3 and not crossings

    def enter_first(self):
        return all(steps[0].start == BAR for steps in self.steps())

    def place_first(self):
        return self.own[BAR] > 0

    def exact_die(self, **_):
        return all(step.start == step.die for steps in self.steps() for step in steps)

    nothing_moves = exact_die

    def no_bearing_off(self):
        return all(step.end for steps in self.steps() for step in steps)

    def not_home(self, count):
        return count == sum(self.own[7:]) > 0

    def all_home(self):
        return not any(self.own[7:])


class TaGouTaDoi(Asker):
    def odd_kinds(self, pieces):
        kin = nines.rule_set(self.view.options).kin
        return {kind for kind, count in Counter(map(kin.get, pieces)).items() if count % 2}

    def waiting(self, pieces):
        spare = Counter(COPIES) - Counter(self.view.hand)
        return set(pieces) == {
            each for each in spare if not self.odd_kinds((*self.view.hand, each))
        }

    def unpaired(self, pieces):
        odd = self.odd_kinds(self.view.hand)
        return self.odd_kinds(pieces) == odd and len(pieces) == len(odd) and "win" not in self.verbs

    not_complete = unpaired


ASKERS = {
    "mahjong": Mahjong,
    "heaven-nine": HeavenNine,
    "shuanglu": Shuanglu,
    "ta-gou-ta-doi": TaGouTaDoi,
}


def checked_answers(state):
    """Check every answer, and return the last part of each one's key, by seat."""
    rulebook, given = state.game.rulebook, []
    for seat in range(state.game.num_seats):
        view = state.view(seat)
        questions = [*rulebook.why_not(view)]
        if view.legal_actions == (PASS,):
            questions += rulebook.why_passed(view)
        for question, reply in questions:
            asker = ASKERS[state.game.name](state, seat, question)
            assert asker.holds(reply), f"{question.key}: {reply} for {seat} in {state.to_text()}"
        given.append([reply.key.rpartition(".")[2] for _, reply in questions])
    return given


def random_deal(game, seed):
    rng, state = random.Random(seed), game.deal(seed)
    while not state.is_over:
        yield state
        seat = state.to_act[0]
        state = state.play(seat, rng.choice(state.legal_actions(seat)))


@pytest.mark.parametrize("game", list(every_game()), ids=label)
def test_every_answer_in_a_deal_is_true(game):
    is_quick = game.name in ("heaven-nine", "ta-gou-ta-doi")
    states = [*played_deal(game, 0)[:-1]]
    for seed in range(QUICK_DEALS if is_quick else usually(0, thoroughly=1)):
        states += random_deal(game, seed)
    assert all(all(checked_answers(state)) for state in states)


def concealed_kong(hand):
    """East lays down four of the 6 of dots, and South holds the hand."""
    hands = {0: "147m6666p14s12346z", 1: hand, 2: "369m139p369s1234z", 3: "147m258p37s12346z"}
    return position("", hands=hands).play(0, "kong 6p")


def added_kong(hand):
    hands = {0: "147m6p14s12346z", 1: hand, 2: "369m139p369s1234z", 3: "147m258p37s12346z"}
    return position("exposed=666p@2 | - | - | -", hands=hands).play(0, "kong 6p")


def test_only_thirteen_orphans_robs_a_concealed_kong():
    state = concealed_kong("123p78p99p555z777z")
    assert checked_answers(state)[1] == ["concealed-kong", "concealed-kong"]
    assert checked_answers(state)[2][-1] == "concealed-kong"
    assert checked_answers(added_kong("123p78p99p555z777z"))[1][0] == "you-can"
    assert checked_answers(added_kong(IDLE[1]))[1][-1] == "rob-only-to-win"


def test_a_hand_that_may_not_win_on_the_discard_is_not_told_that_it_is_short():
    assert checked_answers(discarding("9m", {2: SMALL}))[2][0] == "too-small"
    assert checked_answers(discarding("3m", {2: "12m456p789s88s789m"}))[2] == [
        "too-small",
        "was-too-small",
    ]


def test_a_win_that_was_called_or_passed_is_remembered():
    state = discarding("9s", {1: FLUSH})
    assert checked_answers(state.play(1, "win"))[1] == ["win-called"]
    assert "passed-win" in checked_answers(answer(state))[1]


@pytest.mark.parametrize(
    ("hands", "won", "plays", "reply"),
    [
        (["21", "42", "55", "54"], (2, 3, 1, 1), ["play 21", "play 42"], "chicken-caught"),
        (["21", "63", "55", "42"], (2, 3, 1, 1), ["play 21", "play 63"], "wrong-shape"),
        (["42 21", "55 33", "55 33", "22 22"], (2, 2, 1, 1), ["play 42 21"], "supreme-stands"),
    ],
)
def test_the_chickens_are_not_explained_by_rank(hands, won, plays, reply):
    state = play_all(endgame(hands, won), *plays)
    assert checked_answers(state)[len(plays)][0] == reply
