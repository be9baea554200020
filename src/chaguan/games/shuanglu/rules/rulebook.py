"""Shuanglu's parts, as the shared code asks for them."""

from chaguan.core.rulebook import Rulebook
from chaguan.games.shuanglu import brief, dealing, doubts, options, positions, sampling, scoring
from chaguan.games.shuanglu.exhibits import exhibits

RULEBOOK = Rulebook(
    name="shuanglu",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    quick_match=options.QUICK_MATCH,
    seats=len(options.SIDES),
    check_options=options.check_options,
    in_brief=brief.in_brief,
    doubts=doubts.doubts,
    why_passed=doubts.why_passed,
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
