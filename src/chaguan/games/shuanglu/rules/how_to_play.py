"""How to play a variant, in brief."""

from collections.abc import Iterator, Mapping
from typing import Any

from chaguan.core.frozen import FrozenDict
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.shuanglu.rules.options import RULE_OPTIONS, SIDES, rule_set
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.rules.view import layout_of

_HANDICAPS = ("head_start", "third_beam", "pips", "one_horse")


def how_to_play(options: Mapping[str, Any]) -> Iterator[Paragraph]:
    names = (option.name for option in RULE_OPTIONS)
    variant = rule_set(FrozenDict({name: options[name] for name in names if name in options}))
    if variant.from_hand:
        yield paragraph("shuanglu.help.placing")
        yield paragraph("shuanglu.help.taking-off")
        yield from _handicaps(options)
    else:
        yield from _race(variant, options)
    if "games" in options:
        yield paragraph("shuanglu.help.best-of", games=options["games"])


def _race(variant: Variant, options: Mapping[str, Any]) -> Iterator[Paragraph]:
    """What is at stake comes before how horses move, which the board itself shows."""
    bears_off = variant.bear_off != "never"
    yield paragraph("shuanglu.help.race" if bears_off else "shuanglu.help.race-home")
    yield from _handicaps(options)
    yield from _tokens(variant)
    if options["reading"] == "english":
        yield paragraph("shuanglu.help.english")
    yield from _throwing(variant)
    yield from _meeting(variant)
    if bears_off:
        yield paragraph(f"shuanglu.help.bear-off.{variant.bear_off}")


def _handicaps(options: Mapping[str, Any]) -> Iterator[Paragraph]:
    # The third beam's own paragraph says who throws first.
    if options.get("first") in SIDES and not options.get("third_beam"):
        yield paragraph("shuanglu.help.first", side=options["first"])
    for name in _HANDICAPS:
        if options.get(name):
            yield paragraph(f"shuanglu.help.handicap.{name}", count=options[name])


def _throwing(variant: Variant) -> Iterator[Paragraph]:
    yield paragraph(f"shuanglu.help.dice.{layout_of(variant).dice}", count=variant.dice)
    if variant.steps_for_a_double == 4:
        yield paragraph("shuanglu.help.four-steps")
    elif variant.dice == 2 and not variant.calls:
        yield paragraph("shuanglu.help.two-steps")
    if variant.alike_throws_again:
        yield paragraph("shuanglu.help.throw-again")
    if variant.gate:
        yield paragraph("shuanglu.help.gates", above=variant.gate + 1, below=variant.gate)


def _meeting(variant: Variant) -> Iterator[Paragraph]:
    if variant.hits:
        yield paragraph("shuanglu.help.beam")
        yield paragraph(f"shuanglu.help.hit.{variant.entry}")
        if variant.open_gai:
            yield paragraph("shuanglu.help.open-gai")
    else:
        yield paragraph("shuanglu.help.no-hits")
    if variant.stack_limit:
        yield paragraph("shuanglu.help.stack-limit", count=variant.stack_limit)


def _tokens(variant: Variant) -> Iterator[Paragraph]:
    worth = {"count": variant.win_tokens, "double": variant.double_tokens}
    if variant.bear_off != "never":
        has_double = variant.double_tokens > variant.win_tokens
        yield paragraph("shuanglu.help.win" if has_double else "shuanglu.help.plain-win", **worth)
    if pattern := variant.pattern:
        count = variant.double_tokens if pattern.reward == "double-win" else variant.win_tokens
        yield paragraph(f"shuanglu.help.pattern.{pattern.name}", **worth | {"count": count})
    if variant.triple_tokens:
        yield paragraph("shuanglu.help.triple")
    if variant.lifting_tokens:
        yield paragraph("shuanglu.help.lifting", count=variant.lifting_tokens)
