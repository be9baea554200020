"""What a hand may do besides winning: on its own turn, and about another's discard."""

from dataclasses import dataclass

from chaguan.core.action import PASS, Action, make_action
from chaguan.core.frozen import Tiles
from chaguan.games.mahjong.rules.options import RuleSet
from chaguan.games.mahjong.rules.tiles import KINDS, RUNS, RUNS_WITH, write_tiles

DISCARDS = {tile: make_action("discard", tile) for tile in KINDS}
PUNGS = {tile: Action(f"pung {tile}", "pung", (tile,) * 3) for tile in KINDS}
KONGS = {tile: Action(f"kong {tile}", "kong", (tile,) * 4) for tile in KINDS}
CHOWS = {run: Action(f"chow {write_tiles(run)}", "chow", run) for run in RUNS}

CLAIM_RANKS = {"win": 1, "pung": 2, "kong": 2, "chow": 3, "pass": 4}


@dataclass(frozen=True, slots=True)
class Group:
    """A chow, pung or kong that lies face up."""

    kind: str
    tiles: Tiles
    fed_by: int | None
    """Whose discard made it. None for a kong of four from the hand."""


def turn_actions(
    rules: RuleSet, hand: Tiles, exposed: tuple[Group, ...], *, may_kong: bool
) -> tuple[Action, ...]:
    """For a player who holds the extra tile."""
    kinds = dict.fromkeys(hand)
    actions: list[Action] = []
    if rules.kongs and may_kong:
        punged = [group.tiles[0] for group in exposed if group.kind == "pung"]
        actions += [KONGS[tile] for tile in kinds if hand.count(tile) == 4 or tile in punged]
    return (*actions, *(DISCARDS[tile] for tile in kinds))


def claim_actions(
    rules: RuleSet, hand: Tiles, discard: str, *, is_next: bool, wall_is_empty: bool
) -> tuple[Action, ...]:
    """For a player who is asked about a discard."""
    if wall_is_empty:
        return (PASS,)
    actions = []
    if rules.kongs and hand.count(discard) == 3:
        actions.append(KONGS[discard])
    if hand.count(discard) >= 2:
        actions.append(PUNGS[discard])
    if is_next:
        runs = RUNS_WITH[discard]
        actions += [CHOWS[run] for run in runs if set(run) - {discard} <= set(hand)]
    return (*actions, PASS)
