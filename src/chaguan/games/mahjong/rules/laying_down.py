"""What claims and kongs do to the hands, the discards and the exposed groups."""

from chaguan.core.events import HistoryEntry, announce
from chaguan.core.frozen import Tiles, put, replace, without
from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.tiles import in_order
from chaguan.games.mahjong.rules.wall import StateT, begin_turn


def take_discard(state: StateT, seat: int) -> StateT:
    *earlier, tile = state.discards[state.turn]
    return replace(
        state,
        turn=seat,
        phase="claimed",
        hands=put(state.hands, seat, in_order((*state.hands[seat], tile))),
        discards=put(state.discards, state.turn, tuple(earlier)),
        latest=tile,
    )


def rob_kong(state: StateT, seat: int) -> StateT:
    """There is no kong after all: its other three tiles are a pung, or in the hand, again."""
    kong, owner = state.kong_on_offer, state.turn
    tile = kong.tiles[0]
    groups = list(state.exposed[owner])
    returned: Tiles = ()
    if kong.fed_by is None:
        groups.remove(kong)
        returned = kong.tiles[1:]
    else:
        groups[groups.index(kong)] = Group("pung", kong.tiles[1:], kong.fed_by)
    hands = put(state.hands, owner, in_order(state.hands[owner] + returned))
    told = announce("mahjong.kong-robbed", seat=owner, tile=tile, returned=returned)
    return replace(
        state,
        turn=seat,
        hands=put(hands, seat, in_order((*hands[seat], tile))),
        exposed=put(state.exposed, owner, tuple(groups)),
        history=(*state.history, told),
    )


def lay_down_claim(state: StateT, group: Group) -> StateT:
    seat = state.turn
    told = announce(
        "mahjong.claimed",
        seat=seat,
        kind=group.kind,
        tiles=group.tiles,
        tile=state.latest,
        fed_by=group.fed_by,
    )
    state = _lay_down(state, group.tiles, (*state.exposed[seat], group), told)
    if group.kind != "kong":
        return state
    return begin_turn(replace(state, kongs_this_turn=1), seat, after_kong=True)


def declare_kong(state: StateT, tiles: Tiles) -> StateT:
    seat, tile = state.turn, tiles[0]
    if state.hands[seat].count(tile) == 4:
        told = announce("mahjong.declared-kong", seat=seat, tile=tile)
        state = _lay_down(state, tiles, (*state.exposed[seat], Group("kong", tiles, None)), told)
    else:
        groups = tuple(
            Group("kong", tiles, group.fed_by) if group.tiles == tiles[:3] else group
            for group in state.exposed[seat]
        )
        told = announce("mahjong.added-kong", seat=seat, tile=tile)
        state = _lay_down(state, (tile,), groups, told)
    state = replace(state, kongs_this_turn=state.kongs_this_turn + 1, is_replacement=False)
    if state.rules.robbing:
        return replace(state, phase="robbing", latest=tile)
    return begin_turn(state, seat, after_kong=True)


def _lay_down(state: StateT, tiles: Tiles, groups: tuple[Group, ...], told: HistoryEntry) -> StateT:
    """The tiles leave the hand of the player on turn, whose exposed groups are now these."""
    return replace(
        state,
        hands=put(state.hands, state.turn, without(state.hands[state.turn], tiles)),
        exposed=put(state.exposed, state.turn, groups),
        history=(*state.history, told),
    )
