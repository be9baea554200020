"""How near a side is to its variant's pattern."""

from chaguan.games.shuanglu.rules.patterns import Pattern, Shape
from chaguan.games.shuanglu.rules.tiles import Side

# Each horse that is out of place leaves this share of a shape's promise.
_PER_STRAY = 0.8
_PER_STRAY_BETWEEN_GAPS = 0.35


def promise(pattern: Pattern, side: Side) -> float:
    """A rough share of the next reward that the side can count on, from 0 to 1."""
    return max(_promise(shape, side) for shape in pattern.shapes)


def _promise(shape: Shape, side: Side) -> float:
    strays = _strays(shape, side)
    if not strays:
        return 0.0
    # Pairs with gaps need exact throws, and chasing them from afar loses more than it gains.
    has_gaps = shape.horses > 0 and len(shape.clear) > 0
    return (_PER_STRAY_BETWEEN_GAPS if has_gaps else _PER_STRAY) ** strays


def _strays(shape: Shape, side: Side) -> int | None:
    """How many horses must still move. None if too many have gone past, for none goes back."""
    lowest = shape.points[0]
    if any(side[place] for place in shape.clear if place < lowest):
        return None
    for needed, point in enumerate(reversed(shape.points), 1):
        if sum(side[point:]) < needed * shape.horses:
            return None
    missing = sum(max(shape.horses - side[point], 0) for point in shape.points)
    return max(missing, sum(side[place] for place in shape.clear))
