"""Mahjong's parts, as the shared code asks for them."""

from chaguan.core.game import Rulebook
from chaguan.core.words import SIMPLIFIED, TRADITIONAL
from chaguan.games.mahjong.rules import (
    dealing,
    how_to_play,
    options,
    positions,
    sampling,
    scoring,
    why_not,
)

RULEBOOK = Rulebook(
    name="mahjong",
    revision=1,
    rule_options=options.RULE_OPTIONS,
    match_options=options.MATCH_OPTIONS,
    first_rules={TRADITIONAL: "hong-kong", SIMPLIFIED: "majiang"},
    seats=options.SEATS,
    has_claims=True,
    check_options=options.check_options,
    how_to_play=how_to_play.how_to_play,
    why_not=why_not.why_not,
    why_passed=why_not.why_passed,
    conditions=dealing.conditions,
    luck=dealing.luck,
    start=dealing.start,
    setup=positions.setup,
    read_position=positions.read_position,
    sample=sampling.sample,
    next_conditions=scoring.next_conditions,
    progress=scoring.progress,
)
