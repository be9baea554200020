"""How to play, in brief."""

from collections.abc import Iterator, Mapping
from typing import Any

from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.rules.faan import FAAN, FOR_FLOWERS
from chaguan.games.mahjong.rules.options import RULE_SETS, SCALES


def how_to_play(options: Mapping[str, Any]) -> Iterator[Paragraph]:
    rules = RULE_SETS[options["rules"]]
    yield paragraph("mahjong.help.aim", rules=options["rules"])
    yield paragraph("mahjong.help.suits")
    yield paragraph("mahjong.help.turn")
    yield paragraph("mahjong.help.claims")
    if rules.kongs:
        yield paragraph("mahjong.help.kongs")
    if rules.robbing:
        yield paragraph("mahjong.help.robbing")
    if rules.counts_faan:
        yield from _faan(options)
    else:
        yield paragraph("mahjong.help.one-from-each")
    yield paragraph(
        f"mahjong.help.dealer.{'passes' if options.get('draw_passes_deal') else 'stays'}"
    )


def _faan(options: Mapping[str, Any]) -> Iterator[Paragraph]:
    if options["flowers"]:
        yield paragraph("mahjong.help.flowers")
    yield paragraph("mahjong.help.winds")
    yield paragraph("mahjong.help.faan", min_faan=options["min_faan"], limit=options["limit"])
    names = [name for name in FAAN if options["flowers"] or name not in FOR_FLOWERS]
    for faan in sorted({FAAN[name] for name in names}):
        worth_this = tuple(name for name in names if FAAN[name] == faan)
        yield paragraph("mahjong.help.patterns", faan=faan, patterns=worth_this)
    paid = range(options["min_faan"], options["limit"] + 1)
    shares = tuple(f"{faan} → {SCALES[options['scale']][faan]}" for faan in paid)
    yield paragraph("mahjong.help.shares", shares=shares)
    yield paragraph(f"mahjong.help.payer.{options['payer']}")
    if options["liability"]:
        yield paragraph("mahjong.help.liability")
