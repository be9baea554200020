"""Ta Gou Ta Doi's parts, as the shared code asks for them."""

from chaguan.core.rulebook import Rulebook
from chaguan.games.ta_gou_ta_doi import (
    brief,
    dealing,
    doubts,
    options,
    positions,
    sampling,
    scoring,
)

RULEBOOK = Rulebook(
    name="ta-gou-ta-doi",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    seats="players",
    in_brief=brief.in_brief,
    doubts=doubts.doubts,
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    next_conditions=scoring.next_conditions,
)
