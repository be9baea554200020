"""Shuanglu's parts, as the shared code asks for them."""

from chaguan.core.rulebook import Rulebook
from chaguan.games.shuanglu import dealing, options, positions, sampling, scoring

RULEBOOK = Rulebook(
    name="shuanglu",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    quick_match=options.QUICK_MATCH,
    seats=len(options.SIDES),
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    next_conditions=scoring.next_conditions,
    progress=scoring.progress,
)
