"""The counted facts in which one mahjong action is ahead of another."""

from collections.abc import Iterator
from dataclasses import replace

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.coach import Difference, difference
from chaguan.core.words import paragraph
from chaguan.games.mahjong.bots.efficiency import after_laying_down, distance
from chaguan.games.mahjong.coach import reasons
from chaguan.games.mahjong.coach.outlook import Choices, Outlook, choices_in
from chaguan.games.mahjong.coach.progress import aims_of, longer_way, tile_aims, too_small
from chaguan.games.mahjong.rules.view import MahjongView

_FEWER = 0.9
"""Fewer outs are worth a mention only at this share of the better action's, or less."""
# For a hand with no pattern in view, with one, and with too many to name.
_FURTHER = ("mahjong.worse.further", "mahjong.worse.further-from", "mahjong.worse.further-from-all")
_FEWER_OUTS = ("mahjong.worse.outs", "mahjong.worse.outs-for", "mahjong.worse.outs-for-all")


def differences(view: MahjongView, better: Action, worse: Action) -> Iterator[Difference]:
    """Yield the facts in which `better` is ahead, the weightiest first."""
    if WIN in view.legal_actions:
        yield from map(Difference, reasons.explain(view, worse) if better == WIN else ())
        return
    choices = choices_in(view)
    if view.wall_size and better.verb == worse.verb == "discard":
        yield from _compare_discards(choices, better.tiles[0], worse.tiles[0])
    elif view.wall_size:
        yield from _compare_claims(choices, better, worse)
    if worse.verb == "discard":
        danger = reasons.sign_of_danger(view, worse.tiles[0])
        is_shared = better.verb == "discard" and reasons.sign_of_danger(view, better.tiles[0])
        if danger and not is_shared:
            yield Difference(danger)


def quicker_than(view: MahjongView, action: Action) -> list[Action]:
    """List the actions that leave the hand nearer to ready, unless this one is slow for faan."""
    if WIN in view.legal_actions or not view.wall_size:
        return []
    choices = choices_in(view)
    outlook = choices.after(action)
    if longer_way(choices, outlook):
        return []
    away = outlook.from_ready
    return [other for other in view.legal_actions if choices.after(other).from_ready < away]


def _compare_discards(choices: Choices, better: str, worse: str) -> Iterator[Difference]:
    """Compare two discards, with both hands measured towards the better one's plan."""
    best = choices.discards[better]
    other = replace(choices.discards[worse], plan=best.plan)
    if not choices.is_alive(best.plan, other.hand):
        yield Difference(paragraph("mahjong.worse.last-chance", tile=worse))
        return
    yield from _compare_hands(best, other)
    if other.from_ready > best.from_ready and best.outs:
        if cause := too_small(other) or reasons.broken_up(choices.view.hand, worse):
            yield Difference(cause)
    elif other.from_ready == best.from_ready:
        yield from _compare_later_chances(choices, best, other)


def _compare_claims(choices: Choices, better: Action, worse: Action) -> Iterator[Difference]:
    """Compare two actions of which at least one lays tiles down."""
    best, other = choices.after(better), choices.after(worse)
    if worse.verb in ("chow", "pung", "kong"):
        kept_open = choices.open_to(best) if better.verb in ("pass", "discard") else [best]
        if lost := reasons.ruled_out(kept_open, worse, other):
            yield Difference(paragraph("mahjong.worse.rules-out", aim=lost))
    if reasons.scored_by(choices.view, better) and worse.verb not in ("pung", "kong"):
        faan = len(reasons.scored_by(choices.view, better))
        yield Difference(paragraph("mahjong.worse.misses-faan", faan=faan))
    is_same_aim = (tile_aims(best), best.plan.suits) == (tile_aims(other), other.plan.suits)
    if is_same_aim or best.is_ready:
        yield from _compare_hands(best, other)
    if better == PASS and worse.verb != "kong" and other.from_ready >= best.from_ready:
        hand, _ = after_laying_down(choices.view, worse)
        if distance(hand) >= distance(best.hand):
            yield Difference(paragraph("mahjong.worse.no-nearer"))
    if better.verb == "kong" and worse.verb != "kong":
        yield Difference(paragraph("mahjong.worse.no-extra-draw"))


def _compare_hands(best: Outlook, other: Outlook) -> Iterator[Difference]:
    """Compare two hands with the same aim, by their distance and then by their useful tiles."""
    aims = tile_aims(best)
    if best.is_ready and other.is_ready:
        yield from _compare_waits(best, other)
    elif best.is_ready:
        if best.outs:
            yield Difference(paragraph("mahjong.worse.not-ready"))
    elif other.is_ready or not best.from_ready:
        if other.is_ready and best.outs > other.outs:
            figures = {"better": best.outs, "count": other.outs}
            keys = "mahjong.worse.thin-wait", "mahjong.better.thin-wait"
            yield difference(*keys, aims=aims, **figures)
    elif other.from_ready > best.from_ready:
        figures = {"better": best.from_ready, "worse": other.from_ready}
        yield Difference(paragraph(_FURTHER[min(len(aims), 2)], aims=aims, **figures))
    elif other.outs <= _FEWER * best.outs and best.outs:
        figures = {"better": best.outs, "worse": other.outs}
        key = _FEWER_OUTS[min(len(aims), 2)]
        yield difference(key, "mahjong.better.outs", aims=aims, **figures)


def _compare_waits(best: Outlook, other: Outlook) -> Iterator[Difference]:
    if other.outs < best.outs:
        outs = {"better": best.outs, "worse": other.outs}
        yield difference("mahjong.worse.wait", "mahjong.better.wait", **outs)
    if not other.outs:
        return
    if other.most_faan < best.view.rules.min_faan <= best.most_faan:
        yield Difference(paragraph("mahjong.worse.self-drawn"))
    elif other.most_faan < best.most_faan:
        faan = {"better": best.most_faan, "worse": other.most_faan}
        yield difference("mahjong.worse.faan", "mahjong.better.faan", **faan)


def _compare_later_chances(choices: Choices, best: Outlook, other: Outlook) -> Iterator[Difference]:
    """Compare two hands that are equally near, by what they could become."""
    if best.is_ready or other.is_ready:
        return
    if reasons.to_pung(best) > reasons.to_pung(other) and best.outs <= other.outs:
        figures = {"better": reasons.to_pung(best), "worse": reasons.to_pung(other)}
        yield Difference(paragraph("mahjong.worse.to-pung", **figures))
    if best.from_ready == 1 and best.outs <= other.outs and not aims_of(best):
        waits = {"better": round(best.mean_wait), "worse": round(other.mean_wait)}
        if waits["better"] > waits["worse"]:
            yield Difference(paragraph("mahjong.worse.later-wait", **waits))
    for rival in choices.open_to(best)[1:]:
        aims = tile_aims(rival)
        is_another = len(aims) == 1 and aims[0] not in tile_aims(best)
        if is_another and replace(other, plan=rival.plan).from_ready > rival.from_ready:
            yield Difference(paragraph("mahjong.worse.turns-from", aim=aims[0]))
            return
