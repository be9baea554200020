"""What can be said of a mahjong action."""

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.coach import MOST_POINTS
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.coach import claims
from chaguan.games.mahjong.coach.choices import choices_in, winnings, wins_after_claim
from chaguan.games.mahjong.coach.discards import Discard
from chaguan.games.mahjong.rules.view import MahjongView

DRAWBACKS = {
    f"mahjong.reason.{name}"
    for name in (
        *("declines-win", "win-is-surer", "dead-wait", "stuck", "little-hope"),
        *("self-drawn-only", "must-draw", "too-small", "no-plan"),
        *("breaks-group", "breaks-pair", "needed", "not-ready", "leaves-thin-wait"),
        *("third-dragon", "feeds-flush", "fresh-honour"),
        *("no-nearer", "sets-back", "rules-out", "passes-step", "passes-kong"),
    )
}

_MOST_PATTERNS = 3


def explain(view: MahjongView, action: Action) -> list[Paragraph]:
    if action == WIN:
        return _win(view)
    if wins_after_claim(view, action):
        return [paragraph("mahjong.reason.win-is-surer")]
    if WIN in view.legal_actions:
        return [paragraph("mahjong.reason.declines-win", count=winnings(view))]
    choices = choices_in(view)
    if action.verb == "discard":
        points = Discard(choices, action.tiles[0]).points()
    elif action == PASS:
        points = claims.passing(choices)
    else:
        points = claims.laying_down(choices, action)
    return [point for point in points if point][:MOST_POINTS]


def _win(view: MahjongView) -> list[Paragraph]:
    win, points = view.win_in_sight, [paragraph("mahjong.reason.wins", count=winnings(view))]
    if win and win.patterns:
        names = tuple(pattern.name for pattern in win.patterns)
        is_all = len(names) <= _MOST_PATTERNS
        key = "mahjong.reason.faan-for" if is_all else "mahjong.reason.faan-mostly-for"
        points.append(paragraph(key, faan=win.faan, patterns=names[:_MOST_PATTERNS]))
    return points
