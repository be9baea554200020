"""Counts what is out, makes sure of a tile, and keeps a winner for the last trick."""

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.frozen import Tiles, without
from chaguan.games.heaven_nine.bots.counting import Count
from chaguan.games.heaven_nine.rules.options import SEATS, rule_set
from chaguan.games.heaven_nine.rules.tiles import SCHOLARS
from chaguan.games.heaven_nine.rules.tricks import families_in
from chaguan.games.heaven_nine.rules.view import HeavenNineView

_LIKELY = 0.6
_A_TILE = 0.7
_FIRST_TILE = 1.0


def choose(view: HeavenNineView, chance: Chance) -> Action:
    count = Count(view)
    if not view.trick:
        return _lead(view, count)
    face_up = [action for action in view.legal_actions if action.verb == "play"]
    if not face_up:
        return max(view.legal_actions, key=lambda action: _worth_after(view, count, action))

    still_to_play = SEATS - 1 - len(view.trick)
    standing = [a for a in face_up if count.stands(a.tiles, still_to_play) >= _LIKELY]
    must_win = not _has_a_tile(view) or len(view.hand) <= 2 * len(view.trick[0].tiles)
    choices = standing if must_win and standing else face_up
    # Where the rules allow it, a tile that will be wanted later is not spent on a doubtful trick.
    put_down = [action for action in view.legal_actions if action.verb == "discard"]
    if put_down and len(view.hand) > view.trick[0].size:
        return max(
            [*choices, *put_down],
            key=lambda action: _worth_after(view, count, action) + _gain(view, count, action),
        )
    return max(choices, key=lambda action: _worth_after(view, count, action))


def _gain(view: HeavenNineView, count: Count, action: Action) -> float:
    """What an answer to the trick is likely to win, in the units of `_worth_after`."""
    if action.verb == "discard":
        return 0.0
    chance = count.stands(action.tiles, SEATS - 1 - len(view.trick))
    return chance * (_A_TILE * len(action.tiles) + (0.0 if _has_a_tile(view) else _FIRST_TILE))


def _lead(view: HeavenNineView, count: Count) -> Action:
    leads = view.legal_actions
    likely = [lead for lead in leads if count.stands(lead.tiles) >= _LIKELY]
    losers = [family for family in families_in(view.hand) if count.stands(family) < _LIKELY]

    def worth_after(lead: Action) -> float:
        return _worth_after(view, count, lead)

    # With nothing to lose, run the hand, and save the largest set for the ending.
    if not losers:
        whole = [lead for lead in likely if lead.tiles in families_in(view.hand)]
        return max(whole, key=lambda lead: (count.stands(lead.tiles), -len(lead.tiles)))

    # Sets win only while one has the lead, so cash those that hold no winner to keep.
    sets = [
        lead
        for lead in likely
        if len(lead.tiles) > 1
        and _keeper(count, without(view.hand, lead.tiles))
        >= min(_keeper(count, view.hand), _LIKELY)
    ]
    if sets:
        return max(sets, key=lambda lead: (count.stands(lead.tiles), len(lead.tiles)))

    if likely and not _has_a_tile(view):
        return max(likely, key=lambda lead: count.stands(lead.tiles) + 0.3 * worth_after(lead))
    spare = [lead for lead in likely if _keeper(count, without(view.hand, lead.tiles)) >= _LIKELY]
    if spare and len(losers) > 1:
        return max(spare, key=worth_after)
    return max(leads, key=lambda lead: worth_after(lead) + 0.3 * count.stands(lead.tiles))


def _has_a_tile(view: HeavenNineView) -> bool:
    return view.seat is not None and view.won[view.seat] > 0


def _keeper(count: Count, hand: Tiles) -> float:
    """The chance that the hand's best single tile stands."""
    return max((count.stands((tile,)) for tile in hand), default=0.0)


def _worth_after(view: HeavenNineView, count: Count, action: Action) -> float:
    """What the rest of the hand is good for: single tricks, sets to lead, and the last trick."""
    hand = without(view.hand, action.tiles)
    strength = rule_set(view.options).strength
    scholars = tuple(tile for tile in hand if tile in SCHOLARS)
    knights = without(hand, scholars)
    singles = sum(count.stands((tile,), 1) + 0.02 * (strength[tile] + 10) for tile in hand)
    sets = sum(count.stands(family) * (len(family) - 1) for family in families_in(hand))
    return singles + 0.6 * sets + _keeper(count, scholars) + 0.7 * _keeper(count, knights)
