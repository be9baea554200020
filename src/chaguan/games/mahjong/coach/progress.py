"""In words, how near a hand is to a win, and what that win would be."""

from chaguan.core.frozen import Tiles
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.bots.plans import Plan, plans_for
from chaguan.games.mahjong.bots.shapes import distance
from chaguan.games.mahjong.coach.choices import Choices
from chaguan.games.mahjong.coach.outlook import Outlook
from chaguan.games.mahjong.rules.distance import count_kinds
from chaguan.games.mahjong.rules.faan import DRAGON_PUNGS
from chaguan.games.mahjong.rules.options import RuleSet, rule_set
from chaguan.games.mahjong.rules.tiles import HONOURS, WIND_TILES
from chaguan.games.mahjong.rules.view import MahjongView

FLUSHES = ("half-flush", "full-flush")
_MOST_NAMED = 3
"""Of waits in different suits."""
_TILES_FOR_A_STEP = 8
"""With less of the wall than this for each tile that it lacks, a hand has little hope."""


def progress(choices: Choices, outlook: Outlook) -> list[Paragraph]:
    """What the hand heads for, where faan are counted, and how far it has to go."""
    counts_faan = rule_set(outlook.view.options).counts_faan
    if outlook.is_ready:
        return [_ready(outlook), _faan(outlook)] if counts_faan else [_ready(outlook)]
    heading = _heading(outlook) if counts_faan else []
    if not outlook.from_ready:
        return heading
    return [*heading, longer_way(choices, outlook) or _distance(choices, outlook)]


def little_hope(outlook: Outlook) -> Paragraph | None:
    wall = outlook.view.wall_size
    if outlook.from_ready > 1 and wall < _TILES_FOR_A_STEP * outlook.from_ready:
        return paragraph("mahjong.reason.little-hope", count=wall)
    return None


def longer_way(choices: Choices, outlook: Outlook) -> Paragraph | None:
    """What a plan buys, if it is further off than any four groups and a pair would be.

    It gives both distances, since "Why can't I win?" counts to the nearest hand of any kind.
    """
    plan, rules, hand = outlook.plan, choices.rules, _before_any_discard(choices, outlook)
    quickest, counts = max(distance(hand), 0), count_kinds(hand)

    def is_quick(way: Plan) -> bool:
        return way.missing(counts, choices.unseen) - 1 <= quickest

    if outlook.is_ready or is_quick(plan):
        return None
    as_quick = list(filter(is_quick, plans_for(choices.view, outlook.exposed, choices.unseen)))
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
    """For a hand that looks ready, and is not."""
    if outlook.is_ready or not outlook.completing:
        return None
    most = max(outlook.faan(tile, self_drawn=True) for tile in outlook.completing)
    least = rule_set(outlook.view.options).min_faan
    return paragraph("mahjong.reason.too-small", faan=most, min_faan=least)


def aims_of(outlook: Outlook) -> Tiles:
    """The scoring patterns that its plan has still to make, or to keep."""
    plan = outlook.plan
    names = [] if plan.build == "any" else [str(plan.build)]
    if len(plan.suits) in (1, 2):
        names.insert(0, "half-flush" if HONOURS in plan.suits else "full-flush")
    names += [name for tile in plan.honours for name in pung_patterns(outlook.view, tile)]
    if plan.manner.concealed and plan.build != "thirteen-orphans":
        names.append("concealed")
    return (*names, "self-drawn") if plan.manner.self_drawn else tuple(names)


def shape_of(outlook: Outlook) -> Tiles:
    """Those of its aims that ask for certain tiles, and so bear on its distance."""
    return tuple(aim for aim in aims_of(outlook) if aim not in ("concealed", "self-drawn"))


def pung_patterns(view: MahjongView, tile: str) -> Tiles:
    """What a pung of this tile would score, at a faan each."""
    if not rule_set(view.options).counts_faan:
        return ()
    if tile in DRAGON_PUNGS:
        return (DRAGON_PUNGS[tile],)
    winds = zip(("seat-wind", "round-wind"), view.winds_of(view.seat or 0), strict=True)
    return tuple(name for name, wind in winds if WIND_TILES[wind] == tile)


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
    least = rule_set(outlook.view.options).min_faan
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


def _heading(outlook: Outlook) -> list[Paragraph]:
    aims, least = aims_of(outlook), rule_set(outlook.view.options).min_faan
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
    """The least that a win by this plan has."""
    return min(plan.faan + plan.manner.self_drawn, rules.limit)


def _before_any_discard(choices: Choices, outlook: Outlook) -> Tiles:
    """The tiles that the quickest way is counted from, since it may start with another discard."""
    view = choices.view
    is_discard = not view.offered and outlook.exposed == view.exposed[view.seat or 0]
    return view.hand if is_discard else outlook.hand


def _distance(choices: Choices, outlook: Outlook) -> Paragraph:
    count, quickest = outlook.from_ready, max(distance(_before_any_discard(choices, outlook)), 0)
    if count > quickest:
        return paragraph("mahjong.reason.that-way", count=count, quickest=quickest)
    if not outlook.outs:
        return paragraph("mahjong.reason.stuck", count=count)
    return paragraph("mahjong.reason.from-ready", count=count, outs=outlook.outs)
