"""Heaven-Nine's parts, as the shared code asks for them."""

from chaguan.core.rulebook import Rulebook
from chaguan.games.heaven_nine import brief, dealing, doubts, options, positions, sampling, scoring
from chaguan.locales import SIMPLIFIED, TRADITIONAL

RULEBOOK = Rulebook(
    name="heaven-nine",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    first_rules={TRADITIONAL: "hong-kong", SIMPLIFIED: "hong-kong"},
    seats=options.SEATS,
    in_brief=brief.in_brief,
    doubts=doubts.doubts,
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    opening_totals=scoring.opening_totals,
    next_conditions=scoring.next_conditions,
)
