"""The rules of `steps.py` for all of a side's horses at once, as far as `two_steps.py` needs them.

A set of places is an int, with bit n for place n, so one shift tries a die on every horse.
"""

from dataclasses import dataclass

from chaguan.core.chance import SIX_FACES
from chaguan.games.shuanglu.rules.steps import Step, write_step
from chaguan.games.shuanglu.rules.tiles import BAR, HEAD, OFF, Board
from chaguan.games.shuanglu.rules.variants import VARIANTS, Variant

Places = int

_ON_THE_BAR: Places = 1 << BAR
POINTS: Places = sum(1 << point for point in range(1, BAR))
OUTSIDE_THE_PALACE: Places = sum(1 << place for place in range(HEAD + 1, BAR + 1))

_MOST_HORSES = max(variant.horses for variant in VARIANTS.values())
_AT_LEAST = [(b"0" * horses).ljust(256, b"1") for horses in range(_MOST_HORSES + 1)]
"""Tables that turn each count of horses into a binary digit."""


@dataclass(frozen=True, slots=True)
class MaskedStep:
    """A step, with all that can be worked out before any game."""

    rank: int
    """The higher is listed earlier: the rearmost horse, and then the larger die."""
    step: Step
    text: str
    left: Places
    landed: Places
    """Empty for a horse that is borne off."""
    change: int
    """Two plays lead to the same position exactly when their steps' changes have the same sum."""


def survey(variant: Variant, board: Board) -> tuple[Places, Places, Places]:
    """Where the mover has horses, where one may land, and where it would hit."""
    # The enemy counts from the other end, so its side is already in the order of our digits.
    ours, theirs = bytes(board.own)[::-1], bytes(board.enemy)
    held = _places_with(1, ours) & ~(1 << OFF)
    limit = variant.stack_limit
    full = _places_with(limit, ours) if limit and limit in ours else 0
    enemies = _places_with(1, theirs) & POINTS
    guarded = _places_with(2, theirs) if variant.hits else enemies
    return held, POINTS & ~(guarded | full), enemies & ~guarded


def starts_for(die: int, held: Places, free: Places, any_lower: bool) -> Places:
    """The places from which the die can be played. `any_lower` is that rule of bearing off."""
    moving = held & (free << die)
    if held & _ON_THE_BAR:
        return moving & _ON_THE_BAR
    if held & OUTSIDE_THE_PALACE:
        return moving
    rearmost = held.bit_length() - 1
    bearing_off = (2 << die) - 1 if any_lower else 1 << min(die, rearmost)
    return moving | (held & bearing_off)


def steps_from(die: int, starts: Places, lone: Places) -> list[MaskedStep]:
    """The die's step from each of the places, the rearmost first."""
    hitting, by_start = lone << die, _EVERY_STEP[die]
    steps = []
    while starts:
        start = starts.bit_length() - 1
        step = by_start[start][(hitting >> start) & 1]
        steps.append(step)
        starts ^= step.left
    return steps


def _places_with(horses: int, counts: bytes) -> Places:
    """Those with at least so many horses, from counts that start at the highest place."""
    return int(counts.translate(_AT_LEAST[horses]), 2)


def _masked(start: int, die: int, *, hits: bool) -> MaskedStep:
    step = Step(start, max(start - die, OFF), die, hits)
    # One digit in base 8 for each place, which two steps cannot overflow, and one for each hit.
    change = 8**step.end - 8**start + hits * 8 ** (BAR + step.end)
    rank = 10 * start + die
    text = write_step(step, "bar")
    return MaskedStep(rank, step, text, 1 << start, (1 << step.end) & POINTS, change)


_EVERY_STEP = {
    die: {
        start: (_masked(start, die, hits=False), _masked(start, die, hits=True))
        for start in range(1, BAR + 1)
    }
    for die in SIX_FACES
}
