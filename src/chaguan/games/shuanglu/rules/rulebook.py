"""Shuanglu's parts, as the shared code asks for them."""

from chaguan.core.game import Rulebook
from chaguan.games.shuanglu.rules import (
    dealing,
    how_to_play,
    options,
    positions,
    sampling,
    scoring,
    why_not,
)
from chaguan.games.shuanglu.rules.exhibits import exhibits

RULEBOOK = Rulebook(
    name="shuanglu",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    quick_match=options.QUICK_MATCH,
    seats=len(options.SIDES),
    check_options=options.check_options,
    how_to_play=how_to_play.how_to_play,
    why_not=why_not.why_not,
    why_passed=why_not.why_passed,
    exhibits=exhibits,
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    opening_totals=scoring.opening_totals,
    next_conditions=scoring.next_conditions,
    progress=scoring.progress,
)
