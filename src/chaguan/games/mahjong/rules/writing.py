"""A position as the fields of its one line. `positions.py` reads them back."""

from typing import TYPE_CHECKING

from chaguan.core.chance import write_throw
from chaguan.core.position import by_seat, flags_by_seat
from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.tiles import write_tiles

if TYPE_CHECKING:
    from chaguan.games.mahjong.rules.state import MahjongState


def position_fields(state: "MahjongState") -> dict[str, object]:
    win = state.win
    return {
        "dealer": state.dealer,
        "round_wind": state.round_wind,
        "turn": None if state.phase == "over" and win is None else state.turn,
        "phase": state.phase,
        "hands": by_seat(map(write_tiles, state.hands)),
        "latest": state.latest,
        "exposed": by_seat(" ".join(map(_write_group, groups)) for groups in state.exposed),
        "shown": by_seat(map(write_tiles, state.flowers)),
        "discards": by_seat(map(write_tiles, state.discards)),
        "kongs": state.kongs_this_turn or None,
        "replacement": state.is_replacement,
        "flower_wins": flags_by_seat(state.flower_wins),
        "passed": by_seat(map(write_tiles, state.passed_wins)),
        "answers": by_seat(str(answer or "") for answer in state.answers),
        "fed_by": None if win is None else win.fed_by,
        "robbed": win is not None and win.robbed,
        "dice": write_throw(state.dice),
        "wall_start": state.wall_start,
        "wall": write_tiles(state.wall),
    }


def _write_group(group: Group) -> str:
    return write_tiles(group.tiles) + ("" if group.fed_by is None else f"@{group.fed_by}")
