"""Ta Gou Ta Doi's parts, as the shared code asks for them."""

from chaguan.core.game import Rulebook
from chaguan.games.ta_gou_ta_doi.rules import (
    dealing,
    how_to_play,
    options,
    positions,
    sampling,
    scoring,
    why_not,
)

RULEBOOK = Rulebook(
    name="ta-gou-ta-doi",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    seats="players",
    how_to_play=how_to_play.how_to_play,
    why_not=why_not.why_not,
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    next_conditions=scoring.next_conditions,
)
