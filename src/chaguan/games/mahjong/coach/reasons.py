"""The reasons for and against one action, counted from the seat's view."""

from dataclasses import replace

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.coach import MOST_POINTS
from chaguan.core.frozen import Tiles, without
from chaguan.core.payments import scores_from
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.bots.efficiency import after_laying_down, connectedness, distance
from chaguan.games.mahjong.coach import progress
from chaguan.games.mahjong.coach.outlook import Choices, Outlook, best_outlook, choices_in
from chaguan.games.mahjong.coach.progress import FLUSHES, aims_of, little_hope, too_small
from chaguan.games.mahjong.hands.tiles import DRAGONS, HONOURS, RUNS_WITH, SEATS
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
"""The reasons that count against an action."""

_MOST_PATTERNS = 3
_THIN_WAIT = 3
"""A wait on so many unseen tiles, or fewer, is thin."""
_FAR_LESS = 0.75
"""A discard is far worse if it leaves only this share of the promise that another would."""
_FAR_NARROWER = 2.5
"""A claim that divides the outs by this is thin. A step nearer tends only to halve them."""
_GROUPS_OF_A_COLLECTOR = 2
"""With so many groups laid down, a seat may be taken to be collecting a suit."""
_LATE_IN_THE_DEAL = 24
"""With so many discards on the table, another seat is likely to be ready."""


def explain(view: MahjongView, action: Action) -> list[Paragraph]:
    """Return up to three facts about the action, the most telling first."""
    if action == WIN:
        return _explain_win(view)
    if wins_after_claim(view, action):
        return [paragraph("mahjong.reason.win-is-surer")]
    if WIN in view.legal_actions:
        return [paragraph("mahjong.reason.declines-win", count=winnings(view))]
    choices = choices_in(view)
    if action.verb == "discard":
        points = _Discard(choices, action.tiles[0]).points()
    elif action == PASS:
        points = _explain_pass(choices)
    else:
        points = _explain_group(choices, action)
    return [point for point in points if point][:MOST_POINTS]


def _explain_win(view: MahjongView) -> list[Paragraph]:
    win, points = view.win_in_sight, [paragraph("mahjong.reason.wins", count=winnings(view))]
    if win and win.patterns:
        names = tuple(pattern.name for pattern in win.patterns)
        is_all = len(names) <= _MOST_PATTERNS
        key = "mahjong.reason.faan-for" if is_all else "mahjong.reason.faan-mostly-for"
        points.append(paragraph(key, faan=win.faan, patterns=names[:_MOST_PATTERNS]))
    return points


def wins_after_claim(view: MahjongView, action: Action) -> bool:
    """Return whether it is a chow or a pung that completes the hand, which may then still win."""
    if action.verb not in ("chow", "pung") or not view.rules.win_after_claim:
        return False
    hand, _ = after_laying_down(view, action)
    return view.rules.is_complete(hand)


def winnings(view: MahjongView) -> int:
    """Return what the win in sight pays."""
    payments = view.rules.payments(view.win_in_sight) if view.win_in_sight else ()
    return scores_from(payments, SEATS)[view.seat or 0]


# Discards


class _Discard:
    """Explains a discard beside the widest: the one that a count of the tiles alone would pick."""

    def __init__(self, choices: Choices, tile: str) -> None:
        self._choices, self._view, self._tile = choices, choices.view, tile
        self._kept = choices.discards[tile]
        self._widest = best_outlook([self._kept, *choices.discards.values()])
        (self._other,) = without(self._view.hand, self._widest.hand)

    def points(self) -> list[Paragraph | None]:
        view, tile, kept, widest = self._view, self._tile, self._kept, self._widest
        danger = sign_of_danger(view, tile)
        if not view.wall_size:
            sign = danger or self._all_out() or _already_thrown(view, tile)
            return [paragraph("mahjong.reason.last-discard"), sign]
        standing, warning = progress.describe(self._choices, kept), danger or little_hope(kept)
        if kept is widest:
            return [self._dead_end(), too_small(kept), *standing, warning, self._spare()]

        caution = _why_safer(view, tile, self._other)
        merit = self._merit()
        is_far_less = kept.promise < _FAR_LESS * widest.promise
        has_no_excuse = kept.plan == widest.plan and not merit
        if kept.from_ready > widest.from_ready and (is_far_less or has_no_excuse):
            # Caution excuses a step back only if the widest discard could feed a visible big hand.
            for_a_flush = caution if sign_of_danger(view, self._other) else None
            return [self._set_back(), for_a_flush, *standing, warning]
        remark = merit or caution
        remarks = [remark, warning] if remark else [warning, self._spare()]
        return [too_small(kept), *standing, *remarks]

    def _dead_end(self) -> Paragraph | None:
        ready = [other for other in self._choices.discards.values() if other.is_ready]
        if self._kept.is_ready or not ready or any(other.outs for other in ready):
            return None
        return paragraph("mahjong.reason.leaves-dead-wait")

    def _set_back(self) -> Paragraph:
        widest = self._widest
        if widest.is_ready and widest.outs > _THIN_WAIT:
            return paragraph("mahjong.reason.not-ready")
        if widest.is_ready:
            return paragraph("mahjong.reason.leaves-thin-wait", count=widest.outs)
        return broken_up(self._view.hand, self._tile) or paragraph("mahjong.reason.needed")

    def _merit(self) -> Paragraph | None:
        """Say what the hand has in return for its fewer outs."""
        kept, widest = self._kept, self._widest
        if kept.is_ready and widest.is_ready:
            is_richer = kept.outs < widest.outs and kept.most_faan > widest.most_faan
            return paragraph("mahjong.reason.more-faan") if is_richer else None
        for rival in self._choices.open_to(kept)[1:]:
            aims = [aim for aim in aims_of(rival) if aim not in aims_of(kept)]
            if aims and rival.promise > replace(widest, plan=rival.plan).promise:
                return paragraph("mahjong.reason.keeps-open", aim=aims[0])
        if kept.plan != widest.plan or kept.from_ready != widest.from_ready:
            return None
        if kept.outs < widest.outs and to_pung(kept) > to_pung(widest):
            return paragraph("mahjong.reason.can-pung", count=to_pung(kept))
        if kept.from_ready == 1 and kept.outs < widest.outs and not aims_of(kept):
            wait, other = round(kept.mean_wait), round(widest.mean_wait)
            if wait > other:
                return paragraph("mahjong.reason.wider-wait", count=wait, other=other)
        return None

    def _spare(self) -> Paragraph | None:
        """Say why the tile is of little use."""
        view, tile, kept = self._view, self._tile, self._kept
        if kept.is_ready:
            return None
        if not kept.plan.has_a_use_for(tile):
            return paragraph("mahjong.reason.no-place")
        if connectedness(tile, view.hand):
            return None
        if tile[1] != HONOURS:
            return paragraph("mahjong.reason.lone-tile")
        if all_out := self._all_out():
            return all_out
        scoring = progress.scoring_pungs(view)
        if scoring and tile not in scoring:
            return paragraph("mahjong.reason.idle-wind")
        return paragraph("mahjong.reason.lone-honour", count=kept.unseen[tile])

    def _all_out(self) -> Paragraph | None:
        tile = self._tile
        if tile[1] == HONOURS and self._view.hand.count(tile) == 1 and not self._kept.unseen[tile]:
            return paragraph("mahjong.reason.all-out", tile=tile)
        return None


def broken_up(hand: Tiles, tile: str) -> Paragraph | None:
    """Name the group or pair that the tile was in, for a discard that sets the hand back."""
    runs = [run for run in RUNS_WITH[tile] if set(run) <= set(hand)]
    by_copies: dict[int, list[Tiles]] = {1: runs, 3: [(tile,) * 3]}
    groups = by_copies.get(hand.count(tile), [])
    # Three tiles are a finished group only if the rest can do without them.
    if any(distance(without(hand, group)) == distance(hand) for group in groups):
        return paragraph("mahjong.reason.breaks-group")
    if hand.count(tile) == 2 and not runs:
        return paragraph("mahjong.reason.breaks-pair")
    return None


def to_pung(outlook: Outlook) -> int:
    """Count the outs that would make a pair into a pung, and so may be claimed from any seat."""
    plan = outlook.plan
    if plan.manner.concealed or plan.build == "all-chows":
        return 0
    pairs = [tile for tile in outlook.useful if outlook.hand.count(tile) == 2]
    if not aims_of(outlook):
        # A third tile may help only as part of a chow.
        away = outlook.from_ready
        pairs = [tile for tile in pairs if distance(without(outlook.hand, [tile] * 2)) < away]
    return outlook.count(pairs)


# Claims, kongs and passes


def _explain_pass(choices: Choices) -> list[Paragraph | None]:
    now = choices.passing
    claims = {each: choices.after(each) for each in choices.view.legal_actions if each != PASS}
    if not claims:
        return [paragraph("mahjong.reason.no-claim"), *progress.describe(choices, now)]
    after = best_outlook(claims.values())
    claim = next(claim for claim in claims if claims[claim] is after)
    lost, verb = ruled_out(choices.open_to(now), claim, after), claim.verb
    is_nearer = after.from_ready < now.from_ready
    is_thin = after.outs <= _THIN_WAIT if after.is_ready else after.outs * _FAR_NARROWER <= now.outs

    if lost and is_nearer:
        why = paragraph("mahjong.reason.nearer-but-loses", verb=verb, aim=lost)
    elif lost:
        why = paragraph("mahjong.reason.claim-loses", verb=verb, aim=lost)
    elif is_nearer and is_thin:
        why = paragraph("mahjong.reason.nearer-but-thin", verb=verb, count=after.outs)
    elif is_nearer:
        why = paragraph("mahjong.reason.passes-step", verb=verb)
    elif verb == "kong" and after.from_ready == now.from_ready:
        why = paragraph("mahjong.reason.passes-kong")
    else:
        why = paragraph("mahjong.reason.claim-no-nearer", verb=verb)
    return [why, *progress.describe(choices, now), little_hope(now)]


def _explain_group(choices: Choices, action: Action) -> list[Paragraph | None]:
    """Say what a chow, a pung or any kong gains, or gives up."""
    view, after = choices.view, choices.after(action)
    now = choices.passing if view.offered else best_outlook(choices.discards.values())
    scored = scored_by(view, action)
    lost = ruled_out(choices.open_to(now), action, after)

    if lost and after.promise < now.promise:
        why = paragraph("mahjong.reason.rules-out", aim=lost)
    elif scored:
        why = paragraph("mahjong.reason.scores", faan=len(scored), aims=scored)
    elif after.from_ready < now.from_ready and view.offered:
        why = paragraph("mahjong.reason.nearer")
    elif action.verb == "kong" and after.from_ready <= now.from_ready:
        why = paragraph("mahjong.reason.free-draw")
    elif after.plan.prize > now.plan.prize and not after.is_ready:
        why = paragraph("mahjong.reason.bigger")
    elif after.from_ready > now.from_ready:
        why = paragraph("mahjong.reason.sets-back")
    elif after.outs > now.outs:
        why = paragraph("mahjong.reason.wider", count=now.outs)
    else:
        why = paragraph("mahjong.reason.no-nearer")
    return [why, too_small(after), *progress.describe(choices, after), little_hope(after)]


def scored_by(view: MahjongView, action: Action) -> Tiles:
    """Return the patterns that a pung makes sure of, unless the hand held all three already."""
    is_new_pung = action.verb == "pung" and view.hand.count(action.tiles[0]) == 2
    return progress.scoring_pungs(view).get(action.tiles[0], ()) if is_new_pung else ()


def ruled_out(in_view: list[Outlook], action: Action, after: Outlook) -> str | None:
    """Return a pattern that the hand has in view, and cannot have with this group laid down."""
    for outlook in in_view:
        lost = ["concealed", "thirteen-orphans"]
        lost.append("all-pungs" if action.verb == "chow" else "all-chows")
        has_a_flush = any(aim in FLUSHES for aim in aims_of(after))
        if action.tiles[0][1] not in outlook.plan.suits and not has_a_flush:
            lost += FLUSHES
        if aim := next((aim for aim in aims_of(outlook) if aim in lost), None):
            return aim
    return None


# Safety


def sign_of_danger(view: MahjongView, tile: str) -> Paragraph | None:
    """Name the plainest sign that the tile could feed a big hand."""
    unseen = choices_in(view).unseen
    for seat, groups in enumerate(view.exposed if "big-dragons" in view.rules.patterns else ()):
        lacking = set(DRAGONS) - {group.tiles[0] for group in groups}
        if seat != view.seat and lacking == {tile} and unseen[tile]:
            return paragraph("mahjong.reason.third-dragon", seat=seat)
    for seat, suit in _collectors(view):
        if tile[1] == suit and tile not in view.discards[seat]:
            count = sum(group.tiles[0][1] == suit for group in view.exposed[seat])
            return paragraph("mahjong.reason.feeds-flush", seat=seat, suit=suit, count=count)
        if tile[1] == HONOURS and unseen[tile] >= 2 and not _times_thrown(view, tile):
            return paragraph("mahjong.reason.fresh-honour", seat=seat, suit=suit)
    return None


def _why_safer(view: MahjongView, tile: str, instead: str) -> Paragraph | None:
    """Say why the tile is safer to discard than `instead`."""
    for seat, suit in _collectors(view):
        thrown = view.discards[seat]
        if tile[1] == suit and tile not in thrown:
            return None
        if instead[1] != suit or instead in thrown:
            continue
        if tile in thrown:
            return paragraph("mahjong.reason.thrown-by", seat=seat, suit=suit)
        if tile[1] != HONOURS or _times_thrown(view, tile):
            return paragraph("mahjong.reason.holds-back", seat=seat, suit=suit)
    is_late = sum(map(len, view.discards)) >= _LATE_IN_THE_DEAL
    return _already_thrown(view, tile) if is_late and not _times_thrown(view, instead) else None


def _already_thrown(view: MahjongView, tile: str) -> Paragraph | None:
    count = _times_thrown(view, tile)
    return paragraph("mahjong.reason.already-thrown", count=count) if count else None


def _collectors(view: MahjongView) -> list[tuple[int, str]]:
    """List the seats that seem to collect a suit for a flush, with it, the most groups first."""
    found = []
    for seat, groups in enumerate(view.exposed if "half-flush" in view.rules.patterns else ()):
        suits = {group.tiles[0][1] for group in groups} - {HONOURS}
        if seat != view.seat and len(suits) == 1 and len(groups) >= _GROUPS_OF_A_COLLECTOR:
            found.append((len(groups), seat, suits.pop()))
    return [(seat, suit) for _, seat, suit in sorted(found, reverse=True)]


def _times_thrown(view: MahjongView, tile: str) -> int:
    return sum(discards.count(tile) for discards in view.discards)
