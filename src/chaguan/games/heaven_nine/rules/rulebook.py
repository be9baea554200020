"""Heaven-Nine's parts, as the shared code asks for them."""

from chaguan.core.game import Rulebook
from chaguan.core.words import SIMPLIFIED, TRADITIONAL
from chaguan.games.heaven_nine.rules import (
    dealing,
    how_to_play,
    options,
    positions,
    sampling,
    scoring,
    why_not,
)

RULEBOOK = Rulebook(
    name="heaven-nine",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    first_rules={TRADITIONAL: "hong-kong", SIMPLIFIED: "hong-kong"},
    seats=options.SEATS,
    how_to_play=how_to_play.how_to_play,
    why_not=why_not.why_not,
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    opening_totals=scoring.opening_totals,
    next_conditions=scoring.next_conditions,
)
