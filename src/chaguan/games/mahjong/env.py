"""Mahjong's action numbers and observations."""

from chaguan.core.action import PASS, WIN
from chaguan.core.encoding import (
    Layout,
    NamedArrays,
    OneStepEncoding,
    Part,
    count_tiles,
    own_seat,
    seat_rows,
)
from chaguan.games.mahjong.rules.actions import CHOWS, DISCARDS, KONGS, PUNGS
from chaguan.games.mahjong.rules.options import MOST_FAAN, SEATS, WINDS
from chaguan.games.mahjong.rules.tiles import FLOWERS, INDEX, KINDS
from chaguan.games.mahjong.rules.view import MahjongView

_KINDS = len(KINDS)
_COPIES = 4
_GROUPS = 4
_LONGEST_WALL = 91
_MOST_DISCARDS = 100
_PHASES = ("drawn", "claimed", "asking", "robbing", "over")
_FLOWER_INDEX = {flower: place for place, flower in enumerate(FLOWERS)}


class MahjongEncoding(OneStepEncoding[MahjongView]):
    layout = Layout(
        Part("hand", (_KINDS,), _COPIES),
        Part("drawn", (_KINDS,)),
        Part("offered", (_KINDS,)),
        Part("unseen", (_KINDS,), _COPIES),
        Part("passed_wins", (_KINDS,)),
        Part("complete", (1,)),
        Part("faan", (1,), MOST_FAAN),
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

    def fill(self, sheet: NamedArrays, view: MahjongView, progress: None) -> None:
        rows = seat_rows(view)
        _fill_hand(sheet, view)
        _fill_table(sheet, view, rows)
        _fill_groups(sheet, view, rows)
        _fill_discards(sheet, view, rows)
        seen = sheet["hand"] + sheet["exposed"].sum(axis=0)
        for discards in view.discards:
            count_tiles(seen, INDEX, discards)
        sheet["unseen"][:] = _COPIES - seen


def _fill_hand(sheet: NamedArrays, view: MahjongView) -> None:
    count_tiles(sheet["hand"], INDEX, view.hand)
    count_tiles(sheet["drawn"], INDEX, [view.drawn])
    count_tiles(sheet["passed_wins"], INDEX, view.passed_wins)
    if view.win_in_sight:
        sheet["complete"][0] = 1
        sheet["faan"][0] = view.win_in_sight.faan or 0


def _fill_table(sheet: NamedArrays, view: MahjongView, rows: list[int]) -> None:
    count_tiles(sheet["offered"], INDEX, [view.offered])
    sheet["phase"][_PHASES.index(view.phase)] = 1
    if view.turn is not None:
        sheet["turn"][rows[view.turn]] = 1
    sheet["dealer"][rows[view.dealer]] = 1
    sheet["seat_wind"][(own_seat(view) - view.dealer) % SEATS] = 1
    if view.round_wind:
        sheet["round_wind"][WINDS.index(view.round_wind)] = 1
    sheet["wall"][0] = view.wall_size
    sheet["kongs_this_turn"][0] = view.kongs_this_turn
    sheet["replacement"][0] = view.is_replacement


def _fill_groups(sheet: NamedArrays, view: MahjongView, rows: list[int]) -> None:
    for seat, row in enumerate(rows):
        for place, group in enumerate(view.exposed[seat]):
            count_tiles(sheet["groups"][row, place], INDEX, group.tiles)
            feeder = seat if group.fed_by is None else group.fed_by
            sheet["fed_by"][row, place, rows[feeder]] = 1
        count_tiles(sheet["flowers"][row], _FLOWER_INDEX, view.flowers[seat])
        sheet["flower_wins"][row] = view.flower_wins[seat]
    sheet["exposed"][:] = sheet["groups"].sum(axis=1)


def _fill_discards(sheet: NamedArrays, view: MahjongView, rows: list[int]) -> None:
    """From the history, which still has the discards that were claimed."""
    discards = [event.values for event in view.history if event.code == "mahjong.discarded"]
    latest = {}
    for number, discard in enumerate(discards, 1):
        row, kind = rows[discard["seat"]], INDEX[discard["tile"]]
        sheet["discarded"][row, kind] += 1
        sheet["discarded_when"][row, kind] = number
        latest[row] = kind
    for row, kind in latest.items():
        sheet["last_discard"][row, kind] = 1


ENCODING = MahjongEncoding(
    *DISCARDS.values(), *CHOWS.values(), *PUNGS.values(), *KONGS.values(), WIN, PASS
)
