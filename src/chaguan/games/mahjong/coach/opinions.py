"""What `master` would think of a position, were one of its assumptions wrong."""

from collections.abc import Iterator

from chaguan.core.action import Action
from chaguan.core.kernels import Doubles
from chaguan.games.mahjong.bots.master import EFFORT, Weigher
from chaguan.games.mahjong.bots.prospects import Prospects
from chaguan.games.mahjong.bots.reading import Reading
from chaguan.games.mahjong.rules.options import rule_set
from chaguan.games.mahjong.rules.view import MahjongView

Worths = dict[Action, float]

# The factors by which the deal's pace, and a tile's danger, are taken to be misjudged.
# At 1.5, a gap that is all danger would move by a third, and so could never be beyond its noise.
_FASTER, _SAFER = 1.25, 1.25


class _BestPlanAlone(Prospects):
    def _over_all_plans(self, by_plan: Doubles) -> Doubles:
        worths: Doubles = by_plan.max(axis=0)
        return worths


class _SingleMinded(Weigher):
    prospects_by = _BestPlanAlone


def other_opinions(
    view: MahjongView, reading: Reading, plies: int, worths: Worths
) -> Iterator[tuple[Reading, Worths]]:
    """Each differs in one thing from the opinion that gave `worths`."""
    for misread in _misreadings(reading):
        yield misread, _levelled(Weigher(view, misread, plies).worths(), worths)
    # Over 373 of `novice`'s errors, gaps moved about as far with a ply less as with a ply more
    # (0.02 to 0.1 of the stake, as a root mean square, for gaps under 0.4), and less is quicker.
    other_depth = EFFORT if plies > EFFORT else EFFORT - 1
    yield reading, _levelled(Weigher(view, reading, other_depth).worths(), worths)
    if rule_set(view.options).counts_faan:
        yield reading, _levelled(_SingleMinded(view, reading, plies).worths(), worths)


def _misreadings(reading: Reading) -> Iterator[Reading]:
    flow = reading.flow
    yield reading._replace(flow=flow._replace(hazard=_FASTER * flow.hazard))
    yield reading._replace(
        danger=reading.danger / _SAFER,
        danger_later=reading.danger_later / _SAFER,
        cost=reading.cost / _SAFER,
    )
    # The others' discards say only half as much of which tiles are still to come.
    evenly = flow.unseen / max(flow.unseen.sum(), 1)
    drawn = (flow.drawn + evenly) / 2
    discarded = (flow.discarded + evenly * flow.discarded.sum()) / 2
    yield reading._replace(flow=flow._replace(drawn=drawn, discarded=discarded))


def _levelled(other: Worths, usual: Worths) -> Worths:
    """With the same best worth. How good the hand is has been fitted, and is not in doubt here."""
    best, usual_best = max(other.values()), max(usual.values())
    if min(best, usual_best) <= 0:
        return other
    return {action: worth * usual_best / best for action, worth in other.items()}
