"""Mahjong's action numbers and observations."""

from typing import get_args

from chaguan.core import encoding
from chaguan.core.encoding import Layout, NamedArrays, OneStepEncoding, Part, add_tiles
from chaguan.games.mahjong.hands.tiles import ALL_ACTIONS, FLOWERS, INDEX, KINDS, SEATS, WINDS
from chaguan.games.mahjong.rules.view import MahjongView, Phase

_KINDS = len(KINDS)
_COPIES = 4
_GROUPS = 4
_LONGEST_WALL = 91
_MOST_DISCARDS = 100
_MOST_FAAN = 13
_PHASES = get_args(Phase)
_FLOWER_INDEX = {flower: place for place, flower in enumerate(FLOWERS)}


class MahjongEncoding(OneStepEncoding[MahjongView]):
    """One number for each action, and the observation that docs/rl.md describes."""

    layout = Layout(
        Part("hand", (_KINDS,), _COPIES),
        Part("drawn", (_KINDS,)),
        Part("offered", (_KINDS,)),
        Part("unseen", (_KINDS,), _COPIES),
        Part("passed_wins", (_KINDS,)),
        Part("complete", (1,)),
        Part("faan", (1,), _MOST_FAAN),
        Part("phase", (len(_PHASES),)),
        Part("turn", (SEATS,)),
        Part("dealer", (SEATS,)),
        Part("seat_wind", (len(WINDS),)),
        Part("round_wind", (len(WINDS),)),
        Part("wall", (1,), _LONGEST_WALL),
        Part("kongs_this_turn", (1,), _GROUPS),
        Part("replacement", (1,)),
        Part("exposed", (SEATS, _KINDS), _COPIES),
        Part("groups", (SEATS, _GROUPS, _KINDS), _COPIES),
        Part("fed_by", (SEATS, _GROUPS, SEATS)),
        Part("flowers", (SEATS, len(FLOWERS))),
        Part("flower_wins", (SEATS,)),
        Part("discarded", (SEATS, _KINDS), _COPIES),
        Part("discarded_when", (SEATS, _KINDS), _MOST_DISCARDS),
        Part("last_discard", (SEATS, _KINDS)),
    )

    def fill(self, parts: NamedArrays, view: MahjongView, progress: None) -> None:
        rows = encoding.seat_rows(view)
        add_tiles(parts["hand"], INDEX, view.hand)
        add_tiles(parts["drawn"], INDEX, [view.drawn])
        add_tiles(parts["passed_wins"], INDEX, view.passed_wins)
        if view.win_in_sight:
            parts["complete"][0] = 1
            parts["faan"][0] = view.win_in_sight.faan or 0
        add_tiles(parts["offered"], INDEX, [view.offered])
        parts["phase"][_PHASES.index(view.phase)] = 1
        if view.turn is not None:
            parts["turn"][rows[view.turn]] = 1
        parts["dealer"][rows[view.dealer]] = 1
        parts["seat_wind"][view.winds_of(encoding.own_seat(view))[0]] = 1
        if view.round_wind:
            parts["round_wind"][WINDS.index(view.round_wind)] = 1
        parts["wall"][0] = view.wall_size
        parts["kongs_this_turn"][0] = view.kongs_this_turn
        parts["replacement"][0] = view.is_replacement
        _fill_groups(parts, view, rows)
        _fill_discards(parts, view, rows)
        seen = parts["hand"] + parts["exposed"].sum(axis=0)
        for discards in view.discards:
            add_tiles(seen, INDEX, discards)
        parts["unseen"][:] = _COPIES - seen


def _fill_groups(parts: NamedArrays, view: MahjongView, rows: list[int]) -> None:
    for seat, row in enumerate(rows):
        for place, group in enumerate(view.exposed[seat]):
            add_tiles(parts["groups"][row, place], INDEX, group.tiles)
            feeder = seat if group.fed_by is None else group.fed_by
            parts["fed_by"][row, place, rows[feeder]] = 1
        add_tiles(parts["flowers"][row], _FLOWER_INDEX, view.flowers[seat])
        parts["flower_wins"][row] = view.flower_wins[seat]
    parts["exposed"][:] = parts["groups"].sum(axis=1)


def _fill_discards(parts: NamedArrays, view: MahjongView, rows: list[int]) -> None:
    """Count from the history, which still has the discards that were claimed."""
    discards = [event.values for event in view.history if event.code == "mahjong.discarded"]
    latest = {}
    for number, discard in enumerate(discards, 1):
        row, kind = rows[discard["seat"]], INDEX[discard["tile"]]
        parts["discarded"][row, kind] += 1
        parts["discarded_when"][row, kind] = number
        latest[row] = kind
    for row, kind in latest.items():
        parts["last_discard"][row, kind] = 1


ENCODING = MahjongEncoding(*ALL_ACTIONS)
