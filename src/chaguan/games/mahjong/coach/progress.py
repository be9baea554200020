"""Sentences that say how near a hand is to a win, and what that win would be."""

from collections.abc import Mapping

from chaguan.core.frozen import Tiles
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.bots.efficiency import distance
from chaguan.games.mahjong.bots.plans import Plan
from chaguan.games.mahjong.coach.outlook import Choices, Outlook
from chaguan.games.mahjong.hands.tiles import HONOURS, count_kinds
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rules.view import MahjongView

FLUSHES = ("half-flush", "full-flush")
_MOST_NAMED = 3
"""Waits in different suits are named one by one up to so many, and counted beyond."""
_TILES_FOR_A_STEP = 8
"""With less of the wall than this for each tile that it lacks, a hand has little hope."""


def describe(choices: Choices, outlook: Outlook) -> list[Paragraph]:
    """Say what the hand heads for, if anything, and how far it has to go."""
    if outlook.is_ready:
        is_paid_by_faan = "faan" in outlook.view.rules.payment_facts
        return [_ready(outlook), _faan(outlook)] if is_paid_by_faan else [_ready(outlook)]
    aim = _describe_aim(outlook)
    if not outlook.from_ready:
        return aim
    return [*aim, longer_way(choices, outlook) or _distance(choices, outlook)]


def little_hope(outlook: Outlook) -> Paragraph | None:
    wall = outlook.view.wall_size
    if outlook.from_ready > 1 and wall < _TILES_FOR_A_STEP * outlook.from_ready:
        return paragraph("mahjong.reason.little-hope", count=wall)
    return None


def longer_way(choices: Choices, outlook: Outlook) -> Paragraph | None:
    """Say what a plan buys, if it is further off than any four groups and a pair would be.

    It gives both distances, since "Why can't I win?" counts to the nearest hand of any kind.
    """
    plan, rules, hand = outlook.plan, choices.view.rules, _before_any_discard(choices, outlook)
    quickest, counts = max(distance(hand), 0), count_kinds(hand)

    def is_quick(way: Plan) -> bool:
        return way.missing(counts, choices.unseen) - 1 <= quickest

    if outlook.is_ready or is_quick(plan):
        return None
    plans = choices.strategy.plans(choices.view, outlook.exposed, choices.unseen)
    as_quick = list(filter(is_quick, plans))
    way = {"count": outlook.from_ready, "quickest": quickest}
    if not as_quick:
        return paragraph("mahjong.reason.longer-for-minimum", min_faan=rules.min_faan, **way)
    faan, fewer = _faan_of(plan, rules), max(_faan_of(other, rules) for other in as_quick)
    if not plan.manner.self_drawn and all(other.manner.self_drawn for other in as_quick):
        return paragraph("mahjong.reason.longer-for-discard", faan=faan, **way)
    if faan > fewer:
        return paragraph("mahjong.reason.longer-for-faan", faan=faan, fewer=fewer, **way)
    if not plan.manner.concealed and all(other.manner.concealed for other in as_quick):
        return paragraph("mahjong.reason.longer-for-claims", **way)
    return None


def too_small(outlook: Outlook) -> Paragraph | None:
    """Warn of a hand that looks ready, but could not reach the minimum faan."""
    if outlook.is_ready or not outlook.completing:
        return None
    most = max(outlook.faan(tile, self_drawn=True) for tile in outlook.completing)
    least = outlook.view.rules.min_faan
    return paragraph("mahjong.reason.too-small", faan=most, min_faan=least)


def aims_of(outlook: Outlook) -> Tiles:
    """Return the scoring patterns that its plan has still to make, or to keep."""
    plan = outlook.plan
    names = [] if plan.build == "any" else [str(plan.build)]
    if len(plan.suits) in (1, 2):
        names.insert(0, "half-flush" if HONOURS in plan.suits else "full-flush")
    names += [name for tile in plan.honours for name in scoring_pungs(outlook.view)[tile]]
    if plan.manner.concealed and plan.build != "thirteen-orphans":
        names.append("concealed")
    return (*names, "self-drawn") if plan.manner.self_drawn else tuple(names)


def tile_aims(outlook: Outlook) -> Tiles:
    """Return those of its aims that ask for certain tiles, and so bear on its distance."""
    return tuple(aim for aim in aims_of(outlook) if aim not in ("concealed", "self-drawn"))


def scoring_pungs(view: MahjongView) -> Mapping[str, Tiles]:
    """Return the tiles whose pung would score for this seat, each with its patterns."""
    return view.rules.scoring_pungs(*view.winds_of(view.seat or 0))


def _ready(outlook: Outlook) -> Paragraph:
    if not outlook.useful:
        return paragraph("mahjong.reason.dead-wait", tiles=outlook.waits)
    *others, last = outlook.useful
    count = outlook.outs
    if not others:
        return paragraph("mahjong.reason.ready", tile=last, count=count)
    if last[1] != HONOURS and all(tile[1] == last[1] for tile in others):
        numbers = tuple(int(tile[0]) for tile in others)
        values = {"numbers": numbers, "number": int(last[0]), "suit": last[1]}
        return paragraph("mahjong.reason.ready-in-suit", **values, count=count)
    if len(outlook.useful) > _MOST_NAMED:
        return paragraph("mahjong.reason.ready-on-many", kinds=len(outlook.useful), count=count)
    return paragraph("mahjong.reason.ready-on-any", tiles=tuple(others), tile=last, count=count)


def _faan(outlook: Outlook) -> Paragraph:
    least = outlook.view.rules.min_faan
    waits = outlook.useful or outlook.waits
    claimed = {tile: outlook.faan(tile, self_drawn=False) for tile in waits}
    low, high = min(claimed.values()), max(claimed.values())
    if high < least:
        return paragraph("mahjong.reason.self-drawn-only", min_faan=least)
    if low < least:
        short = tuple(tile for tile in waits if claimed[tile] < least)
        return paragraph("mahjong.reason.must-draw", tiles=short, min_faan=least)
    if low < high:
        return paragraph("mahjong.reason.faan-between", low=low, high=high)
    return paragraph("mahjong.reason.faan", faan=low)


def _describe_aim(outlook: Outlook) -> list[Paragraph]:
    aims, least = aims_of(outlook), outlook.view.rules.min_faan
    if not aims:
        if outlook.plan.faan < least:
            return [paragraph("mahjong.reason.no-plan", min_faan=least)]
        return [paragraph("mahjong.reason.enough-faan", min_faan=least)] if least else []
    if aims[0] not in FLUSHES:
        return [paragraph("mahjong.reason.heads-for", aims=aims)]
    flush = {"flush": aims[0], "suit": outlook.plan.suits[0]}
    if aims[1:]:
        return [paragraph("mahjong.reason.heads-for-flush-with", **flush, aims=aims[1:])]
    return [paragraph("mahjong.reason.heads-for-flush", **flush)]


def _faan_of(plan: Plan, rules: RuleSet) -> int:
    """Return the least faan that a win by this plan is paid for."""
    for_drawing = rules.patterns.get("self-drawn", 0) if plan.manner.self_drawn else 0
    return min(plan.faan + for_drawing, rules.limit)


def _before_any_discard(choices: Choices, outlook: Outlook) -> Tiles:
    """Return the tiles that the quickest way counts from: it may start with another discard."""
    view = choices.view
    is_discard = not view.offered and outlook.exposed == view.own_groups
    return view.hand if is_discard else outlook.hand


def _distance(choices: Choices, outlook: Outlook) -> Paragraph:
    count, quickest = outlook.from_ready, max(distance(_before_any_discard(choices, outlook)), 0)
    if count > quickest:
        return paragraph("mahjong.reason.that-way", count=count, quickest=quickest)
    if not outlook.outs:
        return paragraph("mahjong.reason.stuck", count=count)
    return paragraph("mahjong.reason.from-ready", count=count, outs=outlook.outs)
