"""The win that a seat's tiles would make at the table, and whether it may be taken."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from chaguan.core.frozen import Tiles
from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.faan import Pattern, Score, WinningHand, best_score
from chaguan.games.mahjong.rules.hands import is_complete, is_thirteen_orphans, readings
from chaguan.games.mahjong.rules.options import SEATS, WINDS
from chaguan.games.mahjong.rules.tiles import DRAGONS, HONOURS, WIND_TILES, in_order

if TYPE_CHECKING:
    from chaguan.games.mahjong.rules.state import MahjongState

FLOWER_WINS = {7: Pattern("seven-flowers", 3), 8: Pattern("eight-flowers", 8)}


@dataclass(frozen=True, slots=True)
class Win:
    seat: int
    tile: str | None
    """The tile that completed the hand. None if the dealer was dealt it complete."""
    fed_by: int | None
    groups: tuple[Tiles, ...]
    """The concealed tiles, split into their groups and pair."""
    faan: int | None = None
    """Before the limit. None where faan are not counted."""
    patterns: tuple[Pattern, ...] = ()
    robbed: bool = False
    liable: int | None = None
    """The seat that pays for all three."""

    @property
    def is_by_flowers(self) -> bool:
        return any(pattern in FLOWER_WINS.values() for pattern in self.patterns)


def win_in_sight(state: "MahjongState", seat: int) -> Win | None:
    """What the seat's hand makes now, or with the tile on offer, even if it may not be taken."""
    hand, offered = state.hands[seat], state.offered
    if offered is not None:
        if seat == state.turn:
            return None
        tiles = in_order((*hand, offered))
        is_robbing = state.phase == "robbing"
        if is_robbing and state.kong_on_offer.fed_by is None and not is_thirteen_orphans(tiles):
            return None
        return judge(state, seat, tiles, offered, state.turn, robbed=is_robbing)
    if seat != state.turn or state.phase == "over":
        return None
    if state.phase == "drawn":
        return judge(state, seat, hand, state.latest, None)
    if not state.rules.win_after_claim:
        return None
    return judge(state, seat, hand, state.latest, state.exposed[seat][-1].fed_by)


def obstacle(state: "MahjongState", win: Win) -> str | None:
    """Why a win in sight may not be taken: `too-small`, `passed`, or None if it may."""
    if state.phase == "asking" and win.tile in state.passed_wins[win.seat]:
        return "passed"
    by_flowers = win.fed_by is None and state.flower_wins[win.seat]
    is_small = win.faan is not None and win.faan < state.rules.min_faan
    return "too-small" if is_small and not by_flowers else None


def judge(
    state: "MahjongState",
    seat: int,
    tiles: Tiles,
    tile: str | None,
    fed_by: int | None,
    *,
    robbed: bool = False,
) -> Win | None:
    """The win that these concealed tiles make, the winning one among them."""
    rules = state.rules
    if not rules.counts_faan:
        groups = next(readings(tiles), None)
        return None if groups is None else Win(seat, tile, fed_by, groups)

    score, liable = None, None
    if is_complete(tiles) or (rules.orphans and is_thirteen_orphans(tiles)):
        score = best_score(_winning_hand(state, seat, tiles, tile, fed_by, robbed=robbed))
        if rules.liability and fed_by is None:
            liable = liable_seat(state.exposed[seat], tiles)
    if fed_by is None and state.flower_wins[seat]:
        flowers = FLOWER_WINS[len(state.flowers[seat])]
        if score is None or score.faan <= flowers.faan:
            score, liable = Score(flowers.faan, (flowers,), (tiles,)), None
    if score is None:
        return None
    return Win(seat, tile, fed_by, score.groups, score.faan, score.patterns, robbed, liable)


def _winning_hand(
    state: "MahjongState",
    seat: int,
    tiles: Tiles,
    tile: str | None,
    fed_by: int | None,
    *,
    robbed: bool,
) -> WinningHand:
    own = state.exposed[seat]
    on_the_table = [group for groups in state.exposed for group in groups]
    earlier_discards = sum(map(len, state.discards)) - (state.phase == "asking")
    is_first = not earlier_discards and all(group.fed_by is None for group in on_the_table)
    self_drawn = fed_by is None
    return WinningHand(
        concealed=tiles,
        tile=tile,
        exposed=tuple(group.tiles for group in own if group.fed_by is not None),
        concealed_kongs=tuple(group.tiles for group in own if group.fed_by is None),
        seat_wind=(seat - state.dealer) % SEATS,
        round_wind=WINDS.index(state.round_wind or WINDS[0]),
        flowers=state.flowers[seat] if state.rules.flowers else None,
        self_drawn=self_drawn,
        replacement=state.kongs_this_turn if self_drawn and state.is_replacement else 0,
        robbed=robbed,
        last_tile=not state.wall,
        heavenly=is_first and self_drawn and seat == state.dealer and not own,
        earthly=is_first and fed_by == state.dealer and not robbed and not own,
    )


def liable_seat(exposed: tuple[Group, ...], concealed: Tiles) -> int | None:
    """Who fed the group that put a full flush, big dragons or big winds in plain sight."""
    for honours in (DRAGONS, WIND_TILES):
        groups = [group for group in exposed if group.tiles[0] in honours]
        if len(groups) == len(honours):
            return groups[-1].fed_by
    suits = {tile[1] for tile in (*concealed, *(group.tiles[0] for group in exposed))}
    is_flush = len(suits) == 1 and HONOURS not in suits
    return exposed[-1].fed_by if is_flush and len(exposed) == 4 else None
