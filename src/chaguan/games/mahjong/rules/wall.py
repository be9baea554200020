"""Drawing from the wall, and showing and replacing flowers."""

from typing import TYPE_CHECKING, TypeVar

from chaguan.core.events import announce
from chaguan.core.frozen import put, replace, without
from chaguan.games.mahjong.rules.events import drew
from chaguan.games.mahjong.rules.options import SEATS
from chaguan.games.mahjong.rules.tiles import FLOWERS, in_order
from chaguan.games.mahjong.rules.wins import FLOWER_WINS

if TYPE_CHECKING:
    from chaguan.games.mahjong.rules.state import MahjongState

StateT = TypeVar("StateT", bound="MahjongState")


def begin_turn(state: StateT, seat: int, *, after_kong: bool = False) -> StateT:
    """The seat draws its tile. If only flowers are left, the deal ends."""
    flowers_before = state.flowers[seat]
    state, tile = _draw(state, seat, from_far_end=after_kong)
    if tile is None:
        return run_out(state)
    # A flower's replacement is not a kong's.
    is_replacement = after_kong and state.flowers[seat] == flowers_before
    return replace(state, turn=seat, phase="drawn", latest=tile, is_replacement=is_replacement)


def replace_dealt_flowers(state: StateT) -> StateT:
    is_short = False
    for seat in ((state.dealer + place) % SEATS for place in range(SEATS)):
        for flower in [tile for tile in state.hands[seat] if tile in FLOWERS]:
            state = replace(
                state, hands=put(state.hands, seat, without(state.hands[seat], [flower]))
            )
            state, tile = _draw(_show(state, seat, flower), seat, from_far_end=True)
            is_short |= tile is None
    return run_out(state) if is_short else state


def run_out(state: StateT) -> StateT:
    told = announce("mahjong.wall-empty")
    return replace(state, phase="over", latest=None, history=(*state.history, told))


def _draw(state: StateT, seat: int, *, from_far_end: bool) -> tuple[StateT, str | None]:
    """The next tile that is no flower goes into the hand, if there is one."""
    if not state.wall:
        return state, None
    if from_far_end:
        tile, wall, wall_start = state.wall[-1], state.wall[:-1], state.wall_start
    else:
        tile, wall = state.wall[0], state.wall[1:]
        wall_start = (state.wall_start + 1) % state.rules.full_wall
    if tile in FLOWERS:
        state = _show(replace(state, wall=wall, wall_start=wall_start), seat, tile)
        return _draw(state, seat, from_far_end=True)
    state = replace(
        state,
        wall=wall,
        wall_start=wall_start,
        hands=put(state.hands, seat, in_order((*state.hands[seat], tile))),
        history=(*state.history, drew(seat, tile, replacement=from_far_end)),
    )
    return state, tile


def _show(state: StateT, seat: int, flower: str) -> StateT:
    flowers = in_order((*state.flowers[seat], flower))
    return replace(
        state,
        flowers=put(state.flowers, seat, flowers),
        flower_wins=put(state.flower_wins, seat, len(flowers) in FLOWER_WINS),
        history=(*state.history, announce("mahjong.flower", seat=seat, tile=flower)),
    )
