"""Plays for the best chance of finishing first, times the prize, less what a discard risks."""

from collections.abc import Sequence

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.frozen import Tiles, without
from chaguan.core.hidden_tiles import unseen
from chaguan.games.mahjong.bots.prospects import Prospects
from chaguan.games.mahjong.bots.reading import Reading, read_table
from chaguan.games.mahjong.bots.shapes import after_laying_down, room_to_grow
from chaguan.games.mahjong.rules.actions import DISCARDS, Group
from chaguan.games.mahjong.rules.options import SEATS
from chaguan.games.mahjong.rules.tiles import COPIES, INDEX
from chaguan.games.mahjong.rules.view import MahjongView

EFFORT = 3
"""Plies: how many useful tiles it looks ahead."""
MOST_PLIES = 4

# A hand that is not yet ready must usually part with a dangerous tile later, if it is to win.
_GOES_LATER = 0.7
OF_THE_COST_ESCAPED = 0.6
_PER_TILE_THAT_COULD_JOIN = 0.001
_OF_A_TURN_IN_A_DRAW = 0.25


def choose(view: MahjongView, chance: Chance, effort: int) -> Action:
    if WIN in view.legal_actions:
        return WIN
    reading = read_table(view, unseen(COPIES, view.tiles_seen()))
    worths = Weigher(view, reading, min(effort, MOST_PLIES)).worths()
    return max(worths, key=worths.__getitem__)


class Weigher:
    prospects_by = Prospects

    def __init__(self, view: MahjongView, reading: Reading, plies: int) -> None:
        self._view, self._exposed = view, view.exposed[view.seat or 0]
        self._unseen = unseen(COPIES, view.tiles_seen())
        self._reading = reading
        self._prospects = self.prospects_by(view, self._unseen, self._reading.flow, plies)

    def worths(self) -> dict[Action, float]:
        """Of each legal action but a win, in points above what the seat gets without winning."""
        view = self._view
        if view.offered:
            answers = (action for action in view.legal_actions if action != WIN)
            return {answer: self._answer(answer) for answer in answers}
        kongs = {
            action: self._kong(action) for action in view.legal_actions if action.verb == "kong"
        }
        return kongs | self._discards(view.hand, self._exposed)

    def _answer(self, answer: Action) -> float:
        view = self._view
        if answer == PASS:
            # A claim starts the round of the table afresh, and a pass keeps the part that is done.
            done = ((view.turn or 0) - (view.seat or 0)) % SEATS / (SEATS - 1)
            return self._sooner_by(done) * self._waiting(view.hand, self._exposed)
        if answer.verb == "kong":
            return self._kong(answer)
        return max(self._discards(*after_laying_down(view, answer)).values())

    def _kong(self, kong: Action) -> float:
        return self._sooner_by(1) * self._waiting(*after_laying_down(self._view, kong))

    def _sooner_by(self, draws: float) -> float:
        """What a hand's worth is multiplied by, when it is so much nearer to its next draw."""
        return 1 + draws * _OF_A_TURN_IN_A_DRAW * self._reading.flow.hazard

    def _waiting(self, hand: Tiles, exposed: Sequence[Group]) -> float:
        return float(self._prospects.of(hand, [hand], exposed)[0])

    def _discards(self, hand: Tiles, exposed: Sequence[Group]) -> dict[Action, float]:
        tiles = list(dict.fromkeys(hand))
        kept = self._prospects.of(hand, [without(hand, [tile]) for tile in tiles], exposed)
        reading, worths = self._reading, {}
        will_be_ready = self._prospects.missing <= 1 + (self._view.offered is not None)
        ends_it = reading.danger - (0 if will_be_ready else _GOES_LATER) * reading.danger_later
        for tile, worth in zip(tiles, kept.tolist(), strict=True):
            promise = _PER_TILE_THAT_COULD_JOIN * room_to_grow(tile, self._unseen)
            cost = OF_THE_COST_ESCAPED * reading.cost[INDEX[tile]]
            worths[DISCARDS[tile]] = worth * (1 - promise - ends_it[INDEX[tile]]) - cost
        return worths
