"""Checks of what a reason says one action gives up against another, by the plain rules.

Each game's function takes a state, a seat, and the better and the worse action. It gives a check
for each entry under `GAME.worse`, which also serves for the entry of that name under `GAME.better`.
"""

from collections import Counter
from itertools import groupby

from chaguan.core.frozen import without
from chaguan.games.heaven_nine.rules.options import rule_set as heaven_nine_rules
from chaguan.games.heaven_nine.rules.tiles import COPIES, FAMILY_OF
from chaguan.games.heaven_nine.rules.tricks import ALL_SETS, Play, beats
from chaguan.games.shuanglu.coach.helps import hitting_throws
from chaguan.games.shuanglu.rules.board import BAR, OFF, Board, pips
from chaguan.games.shuanglu.rules.options import rule_set
from tests.coach.mahjong_facts import Facts, from_ready
from tests.coach.test_heaven_nine import is_beaten_by_anybody, unseen_above
from tests.coach.test_ta_gou_ta_doi import checks_for

FLUSH_SUITS = {"half-flush": ("mz", "pz", "sz"), "full-flush": ("m", "p", "s")}
BUILDS = ("all-chows", "all-pungs", "thirteen-orphans")


def shuanglu(state, seat, best, other):
    variant, began = rule_set(state.game.options), state.horses[seat]
    after = {action: state.play(seat, action) for action in (best, other)}

    def own(action):
        return after[action].horses[seat]

    def enemy(action):
        return after[action].horses[1 - seat]

    def rearmost(side):
        return max(place for place, count in enumerate(side) if count)

    def beams(action):
        """List the beams that an enemy horse has yet to pass."""
        points = range(BAR + 1 - rearmost(enemy(action)), BAR)
        return [point for point in points if own(action)[point] >= 2]

    def made(action):
        return [point for point in beams(action) if began[point] < 2]

    def wall(action):
        rows = groupby(enumerate(beams(action)), key=lambda pair: pair[1] - pair[0])
        return max((len(list(row)) for _, row in rows), default=0)

    def shots(action):
        throws = hitting_throws(variant, Board(own(action), enemy(action))).values()
        return len(set().union(*throws))

    def gained(action, by, kind):
        return after[action].gained.count((by, kind))

    def counts(count, sign):
        return lambda better, worse, **_: (
            (better, worse) == (count(best), count(other)) and sign * (better - worse) > 0
        )

    return {
        "misses-win": lambda: after[best].winner == seat != after[other].winner,
        "lifts": lambda count: (
            gained(other, 1 - seat, "lifted-head") > gained(best, 1 - seat, "lifted-head")
            and count == variant.lifting_tokens
        ),
        "misses-gain": lambda kind, count: (
            gained(best, seat, kind) - gained(other, seat, kind) == count
        ),
        "misses-hit": lambda: enemy(best) != state.horses[1 - seat] == enemy(other),
        "sets-back": counts(lambda each: pips(enemy(each)) - pips(state.horses[1 - seat]), 1),
        "not-safe": lambda worse, **_: (shots(best), shots(other)) == (0, worse),
        "shots": counts(shots, -1),
        "breaks": lambda points, count: all(
            began[point] >= 2 and own(best)[point] >= 2 > own(other)[point] for point in points
        ),
        "wall": counts(wall, 1),
        "misses-beam": lambda: made(best) and not made(other),
        "misses-another-beam": lambda: len(made(best)) > len(made(other)) > 0,
        "misses-palace-beam": lambda: min(made(best)) <= 6 < min(made(other), default=BAR),
        "buries": lambda count, worse: (
            sum(own(other)[1:3]) == worse == sum(own(best)[1:3]) + count and count > 0
        ),
        "last-horse": lambda point: point == rearmost(own(other)) > rearmost(own(best)),
        "outside": counts(lambda each: sum(own(each)[7:]), -1),
        "pips": counts(lambda each: pips(own(each)), -1),
        "bears-off": lambda count: own(best)[OFF] - own(other)[OFF] == count > 0,
    }


def heaven_nine(state, seat, best, other):
    view, rules = state.view(seat), heaven_nine_rules(state.game.options)
    unseen = Counter(COPIES) - Counter(view.tiles_seen())

    def kept(action):
        return without(view.hand, action.tiles)

    def beaters(action):
        trick = (*view.trick, Play(seat, True, len(action.tiles), action.tiles))
        sets = (tiles for tiles in ALL_SETS if Counter(tiles) <= unseen)
        return [each for each in sets if beats(rules, each, trick, is_last=not kept(action))]

    def is_sure(action):
        """Try it in the real deal, and in some that the seat cannot tell from that."""
        worlds = [state, *(state.game.sample_state(view, seed=seed) for seed in range(2))]
        is_beaten = any(is_beaten_by_anybody(each.play(seat, action)) for each in worlds)
        return action.verb == "play" and not is_beaten

    def played_of(action, family):
        return sum(FAMILY_OF[tile] == FAMILY_OF[family[0]] for tile in action.tiles)

    def gives_up_winners(tiles):
        return tiles and all(
            kept(best).count(tile) > kept(other).count(tile) and not unseen_above(view, tile)
            for tile in tiles
        )

    def is_paid(action):
        return state.play(seat, action).scores[seat] > state.scores[seat]

    def keeps_whole(tiles):
        return (played_of(best, tiles), played_of(other, tiles)) == (0, len(tiles))

    def count_of(action):
        return sum(unseen[tile] for (tile,) in beaters(action))

    instead = Counter(best.tiles) - Counter(other.tiles)
    return {
        "misses-bonus": lambda: is_paid(best) and not is_paid(other),
        "lets-go": lambda: (best.verb, other.verb) == ("play", "discard"),
        "lets-go-sure": lambda: is_sure(best) and other.verb == "discard",
        "no-tile": lambda: not view.won[seat] and other.verb == "discard",
        "not-sure": lambda: is_sure(best) and beaters(other),
        "fewer-tiles": lambda better, count: (
            is_sure(best) and better == len(best.tiles) > len(other.tiles) == count
        ),
        "beaters": lambda better, worse: better == count_of(best) < count_of(other) == worse,
        "spends-winner": lambda tiles: other.verb == "play" and gives_up_winners(tiles),
        "wastes-winner": lambda tiles: other.verb == "discard" and gives_up_winners(tiles),
        "splits": lambda tiles: (
            0 < played_of(other, tiles) < len(tiles) and played_of(best, tiles) in (0, len(tiles))
        ),
        "wastes-set": keeps_whole,
        "whole": keeps_whole,
        "stronger": lambda tile, count: (
            tile in other.tiles
            and all(unseen_above(view, each) > unseen_above(view, tile) for each in instead)
        ),
    }


def ta_gou_ta_doi(state, seat, best, other):
    view = state.view(seat)
    of_best, of_other = (checks_for(state, view, action) for action in (best, other))

    def has_outs(checks, count):
        return any(checks["singles"](singles, count) for singles in (1, 3, 5))

    return {
        "no-set": lambda count, total: of_other["no-set"]() and of_other["may-pair"](count, total),
        "breaks-set": lambda: of_other["breaks-set"]() and not of_best["breaks-set"](),
        "outs": lambda better, worse: (
            better > worse and has_outs(of_best, better) and has_outs(of_other, worse)
        ),
    }


def mahjong(state, seat, best, other):
    """A chow or a pung is followed by a discard, so a fact must hold after one of those."""
    facts = Facts(state, seat)
    unseen, thrown = facts.unseen, (*other.tiles, "")[0]

    def finds(action, count, figure):
        return any(count(*outcome) == figure for outcome in facts.outcomes(action))

    def counts(count, better, worse):
        return finds(best, count, better) and finds(other, count, worse)

    def towards(count, sign):
        def check(better, worse, aims=()):
            return sign * (better - worse) > 0 and any(
                counts(lambda hand, _, plan=plan: count(hand, plan), better, worse)
                for plan in plans(facts, aims)
            )

        return check

    def away(hand, plan):
        return from_ready(hand, unseen, **plan)

    def outs(hand, plan):
        return sum(facts.outs(hand, **plan).values())

    def wait(hand, groups):
        return sum(unseen[tile] for tile in facts.live_waits(hand, groups))

    def most_faan(hand, groups):
        waits = facts.live_waits(hand, groups)
        faan = (facts.faan(hand, groups, tile, self_drawn=False) for tile in waits)
        return min(max(faan, default=0), state.rules.limit)

    def nearest(action, plan):
        return min(away(hand, plan) for hand, _ in facts.outcomes(action))

    further, fewer = towards(away, -1), towards(outs, 1)
    return {
        **dict.fromkeys(("further", "further-from", "further-from-all"), further),
        **dict.fromkeys(("outs", "outs-for", "outs-for-all"), fewer),
        "not-ready": lambda: (
            any(wait(*outcome) for outcome in facts.outcomes(best)) and finds(other, wait, 0)
        ),
        "wait": lambda better, worse: better > worse and counts(wait, better, worse),
        "thin-wait": lambda count, better, aims: (
            finds(other, wait, count)
            and any(
                finds(best, lambda hand, _, plan=plan: outs(hand, plan), better)
                for plan in plans(facts, aims)
            )
        ),
        "self-drawn": lambda: (
            max(most_faan(*outcome) for outcome in facts.outcomes(best))
            >= facts.least
            > min(most_faan(*outcome) for outcome in facts.outcomes(other))
        ),
        "faan": lambda better, worse: better > worse and counts(most_faan, better, worse),
        "to-pung": lambda better, worse: (
            worse < better <= pung_tiles(without(facts.hand, best.tiles), unseen)
            and worse <= pung_tiles(without(facts.hand, other.tiles), unseen)
        ),
        "later-wait": lambda better, worse: better > worse and nearest(best, {}) == 1,
        "turns-from": lambda aim: any(
            nearest(other, plan) > nearest(best, plan) for plan in plans(facts, [aim])
        ),
        "last-chance": lambda tile: (
            tile == thrown in facts.pung_of.values() and facts.hand.count(tile) + unseen[tile] == 3
        ),
        "rules-out": lambda aim: other.verb in ("chow", "pung", "kong") and rules_out(other, aim),
        "misses-faan": lambda faan: (
            best.verb == "pung" and faan == [*facts.pung_of.values()].count(best.tiles[0])
        ),
        "no-nearer": lambda: nearest(other, {}) >= nearest(best, {}),
        "no-extra-draw": lambda: best.verb == "kong" != other.verb,
    }


def plans(facts, aims):
    """List each plan that these aims could mean, since a flush's suit goes unsaid."""
    suits = next((FLUSH_SUITS[aim] for aim in aims if aim in FLUSH_SUITS), ["mpsz"])
    build = next((aim for aim in aims if aim in BUILDS), "any")
    pungs = {facts.pung_of[aim] for aim in aims if aim in facts.pung_of}
    return [{"suits": each, "build": build, "pungs": pungs} for each in suits]


def rules_out(claim, aim):
    lost = {"concealed", "thirteen-orphans", *FLUSH_SUITS}
    return aim in {*lost, "all-pungs" if claim.verb == "chow" else "all-chows"}


def pung_tiles(hand, unseen):
    return sum(unseen[tile] for tile in set(hand) if hand.count(tile) == 2)


CHECKS = {
    "shuanglu": shuanglu,
    "heaven-nine": heaven_nine,
    "ta-gou-ta-doi": ta_gou_ta_doi,
    "mahjong": mahjong,
}
