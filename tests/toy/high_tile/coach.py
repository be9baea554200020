"""What the coach says of an action, and what it thinks each is worth."""

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.coach import Evaluation, from_batches
from chaguan.core.words import Paragraph, paragraph

from .bots import returns_in_a_guess
from .rules import HighTileView


def explain(view: HighTileView, action: Action) -> list[Paragraph]:
    if view.to_beat is None:
        return [paragraph("high-tile.reason.leads")]
    takes = action.tiles[0] > view.to_beat
    return [paragraph("high-tile.reason.takes" if takes else "high-tile.reason.gives-up")]


def evaluate(view: HighTileView, chance: Chance, deep: bool) -> Evaluation:
    return from_batches([returns_in_a_guess(view, chance) for _ in range(32 if deep else 8)])
