"""Rule sets, tiles and tables as the engine takes them. Its tables come from the plain rules."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from math import prod

import numpy as np

from chaguan.core.action import Action
from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.kernels import Ints, Records
from chaguan.games.heaven_nine.bots import engine
from chaguan.games.heaven_nine.rules.endings import BONUSES, bonus_for, outcome_after
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, RuleSet, rule_set
from chaguan.games.heaven_nine.rules.tiles import COPIES, FAT_CHICKEN, SCHOLARS
from chaguan.games.heaven_nine.rules.tricks import ALL_SETS, Play, Trick, actions, beats
from chaguan.games.heaven_nine.rules.view import HeavenNineView

_SHIFTS = dict(zip(COPIES, accumulate(COPIES.values(), initial=0), strict=False))
SET_NUMBERS = {tiles: number for number, tiles in enumerate(ALL_SETS)}


def pack_tiles(tiles: Iterable[str]) -> int:
    return sum(1 << _SHIFTS[tile] for tile in tiles)


def pack_play(action: Action) -> int:
    number = SET_NUMBERS[action.tiles] if action.verb == "play" else engine.FACE_DOWN
    return pack_tiles(action.tiles) << 8 | number


def pack_table(view: HeavenNineView) -> Records:
    """One table, which lacks the tiles that the seat cannot see."""
    tables = np.zeros(1, engine.TABLE)
    table, seat = tables[0], view.seat
    face_up = [play for play in view.trick if play.face_up]
    shown = (*view.stacks, *view.beaten, *(play.tiles for play in face_up))
    table["shown"] = sum(map(pack_tiles, shown))
    table["hands"][seat] = pack_tiles(view.hand)
    table["put_down"] = [pack_tiles(tiles) for tiles in view.face_down]
    table["won"], table["scores"] = view.won, view.scores
    table["dealer"], table["multiplier"] = view.dealer, view.multiplier
    table["seat"], table["place"] = seat, len(view.trick)
    if face_up:
        table["lead"], table["best"] = SET_NUMBERS[face_up[0].tiles], SET_NUMBERS[face_up[-1].tiles]
        table["best_seat"] = face_up[-1].seat
    return tables


@lru_cache(maxsize=16)
def pack_rules(options: FrozenDict) -> engine.Rules:
    rules = rule_set(options)
    beaters = np.zeros((2, len(ALL_SETS), len(ALL_SETS)), np.int64)
    ending, catchers = np.ones_like(beaters), np.zeros(len(ALL_SETS), np.int64)
    for lead, led in enumerate(ALL_SETS):
        alike = [tiles for tiles in ALL_SETS if len(tiles) == len(led)]
        for tiles in alike:
            best, trick = SET_NUMBERS[tiles], _trick(led, tiles)
            for is_last in (False, True):
                better = (other for other in alike if beats(rules, other, trick, is_last=is_last))
                beaters[int(is_last), lead, best] = _pack_sets(better)
            for place, shown in enumerate(((), (FAT_CHICKEN,))):
                outcome = outcome_after(rules, trick, (HAND_SIZE // SEATS,) * SEATS, shown, ())
                assert outcome
                ending[place, lead, best] = prod(rules.endings[each] for each in outcome.endings)
                catchers[lead] |= (outcome.caught_seat is not None) << best

    return engine.Rules(
        must_beat=rules.must_beat,
        multiplies_dealers_credit=rules.multiplies_dealers_credit,
        sure_eighth_counts=rules.sure_eighth_counts,
        seven_straight=rules.endings["seven-straight"],
        eight_straight=rules.endings["eight-straight"],
        tiles=np.array([pack_tiles(tiles) for tiles in ALL_SETS], np.int64),
        held=_by_byte(_sets_held),
        held_twice=_by_byte(_sets_held_twice),
        leads=_by_byte(lambda hand: [lead.tiles for lead in actions(rules, hand, (), 0)]),
        beaters=beaters,
        bonus_at_once=np.array([_bonus(rules, led, 1) for led in ALL_SETS], np.int64),
        bonus_for_trick=np.array([_bonus(rules, led, SEATS) for led in ALL_SETS], np.int64),
        ending=ending,
        catchers=catchers,
    )


def _trick(led: Tiles, best: Tiles) -> Trick:
    return Play(0, True, len(led), led), Play(1, True, len(best), best)


def _bonus(rules: RuleSet, led: Tiles, plays: int) -> int:
    """What falls due with the last of so many plays, when all but the lead are face down."""
    others = (Play(seat, False, len(led), ()) for seat in range(1, plays))
    bonus = bonus_for(rules, (Play(0, True, len(led), led), *others))
    return BONUSES[bonus.kind] if bonus else 0


def _pack_sets(sets: Iterable[Tiles]) -> int:
    return sum(1 << SET_NUMBERS[tiles] for tiles in sets)


def _sets_held(hand: Tiles) -> list[Tiles]:
    held = Counter(hand)
    return [tiles for tiles in ALL_SETS if tiles[0] in held and Counter(tiles) <= held]


def _sets_held_twice(hand: Tiles) -> list[Tiles]:
    pairs = [tile for tile in SCHOLARS if hand.count(tile) == 2]
    return [tiles for tiles in _sets_held(hand) if tiles[0] in pairs and tiles.count(tiles[0]) == 1]


def _by_byte(sets_of: Callable[[Tiles], list[Tiles]]) -> Ints:
    """No family is split between two bytes, so a hand's sets are those of its bytes."""
    table = np.zeros((4, 256), np.int64)
    for byte, value in np.ndindex(table.shape):
        packed = value << 8 * byte
        counts = {tile: packed >> shift & 2 * COPIES[tile] - 1 for tile, shift in _SHIFTS.items()}
        if max(counts.values()) <= 2:
            table[byte, value] = _pack_sets(sets_of(tuple(Counter(counts).elements())))
    return table
