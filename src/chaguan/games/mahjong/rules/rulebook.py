"""Mahjong's parts, as the shared code asks for them."""

from chaguan.core.rulebook import Rulebook
from chaguan.games.mahjong import brief, dealing, doubts, options, positions, sampling, scoring
from chaguan.locales import SIMPLIFIED, TRADITIONAL

RULEBOOK = Rulebook(
    name="mahjong",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    first_rules={TRADITIONAL: "hong-kong", SIMPLIFIED: "majiang"},
    seats=options.SEATS,
    has_claims=True,
    check_options=options.check_options,
    in_brief=brief.in_brief,
    doubts=doubts.doubts,
    why_passed=doubts.why_passed,
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    next_conditions=scoring.next_conditions,
    progress=scoring.progress,
)
