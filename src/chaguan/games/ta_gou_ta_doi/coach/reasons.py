"""Explain and compare actions by the sets, the outs, and what the others have shown.

An out is an unseen piece that would make a set with one of the hand's single pieces.
"""

from collections.abc import Iterable, Iterator

from chaguan.core.action import WIN, Action
from chaguan.core.coach import MOST_POINTS, Difference, difference
from chaguan.core.frozen import Tiles, without
from chaguan.core.hidden_tiles import unseen
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.ta_gou_ta_doi.rules.options import MAX_TAKES_IN_A_ROW, rule_set, split
from chaguan.games.ta_gou_ta_doi.rules.state import TAKE
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

DRAWBACKS = {
    f"ta-gou-ta-doi.reason.{name}"
    for name in (
        *("declines-win", "no-set", "passes-set", "passes-win"),
        *("dead-wait", "breaks-set", "partners", "may-feed"),
    )
}

_NEXT_SET = {
    5: "ta-gou-ta-doi.reason.first-set",
    3: "ta-gou-ta-doi.reason.second-set",
    1: "ta-gou-ta-doi.reason.third-set",
}
"""The reason for taking a piece, by the number of singles in the hand of five."""


def explain(view: TaGouTaDoiView, action: Action) -> list[Paragraph]:
    pays = len(view.hand_sizes) - 1
    if action == WIN:
        return [paragraph("ta-gou-ta-doi.reason.wins", count=pays)]
    if WIN in view.legal_actions:
        return [paragraph("ta-gou-ta-doi.reason.declines-win", count=pays)]
    facts = HandFacts(view)
    if not view.offered:
        points = facts.discard(action.tiles[0])
    else:
        points = facts.take(view.offered) if action == TAKE else facts.draw(view.offered)
    return [point for point in points if point][:MOST_POINTS]


class HandFacts:
    """What a seat can count of its hand, and the reasons that follow for each kind of action."""

    def __init__(self, view: TaGouTaDoiView) -> None:
        self._view, self._rules = view, rule_set(view.options)
        self._following = ((view.seat or 0) + 1) % len(view.hand_sizes)
        self.unseen = unseen(COPIES, view.pieces_seen())
        _, self._singles = split(self._rules, view.hand)
        self.useful = self.outs(self._singles)
        """The number of outs for the whole hand."""

    def take(self, offered: str) -> list[Paragraph | None]:
        if partner := self.partner_held(offered):
            return [paragraph(_NEXT_SET[len(self._singles)], piece=partner)]
        weakest = min(self._singles, key=lambda piece: self.outs([piece]))
        count, fewer = self.outs([offered]), self.outs([weakest])
        swap = None
        if count > fewer:
            values = {"count": count, "piece": weakest, "fewer": fewer}
            swap = paragraph("ta-gou-ta-doi.reason.better-single", **values)
        stalls = paragraph("ta-gou-ta-doi.reason.plays-on") if self._view.stock_size <= 1 else None
        return [paragraph("ta-gou-ta-doi.reason.no-set"), swap, stalls]

    def draw(self, offered: str) -> list[Paragraph | None]:
        is_ready = len(self._singles) == 1
        key = "ta-gou-ta-doi.reason.may-win" if is_ready else "ta-gou-ta-doi.reason.may-pair"
        chance = paragraph(key, count=self.useful, total=self.unseen.total())
        if not self.partner_held(offered):
            return [paragraph("ta-gou-ta-doi.reason.no-use", piece=offered), chance]
        return [self.passing_up(offered), chance]

    def passing_up(self, offered: str) -> Paragraph:
        """Say what is lost by passing a piece that would make a set."""
        is_ready = len(self._singles) == 1
        key = "ta-gou-ta-doi.reason.passes-win" if is_ready else "ta-gou-ta-doi.reason.passes-set"
        return paragraph(key, piece=offered)

    def singles_without(self, piece: str) -> Tiles:
        return split(self._rules, without(self._view.hand, [piece]))[1]

    def discard(self, piece: str) -> list[Paragraph | None]:
        """Explain a discard by what it leaves, its partners, and what the others have shown."""
        view = self._view
        if not view.stock_size or view.takes_in_a_row >= MAX_TAKES_IN_A_ROW:
            return [paragraph("ta-gou-ta-doi.reason.last-discard")]
        kept = self.singles_without(piece)
        outs = self.outs(kept)
        if len(kept) > 1:
            standing = paragraph("ta-gou-ta-doi.reason.singles", singles=len(kept), count=outs)
        else:
            key = "ta-gou-ta-doi.reason.ready" if outs else "ta-gou-ta-doi.reason.dead-wait"
            standing = paragraph(key, piece=kept[0], count=outs)
        if not self.partner_held(piece):
            return [paragraph("ta-gou-ta-doi.reason.breaks-set"), standing]
        count = self.outs([piece])
        key = "ta-gou-ta-doi.reason.partners" if count else "ta-gou-ta-doi.reason.no-partners"
        evidence = self._evidence(piece) or self._rarer(piece, kept)
        return [standing, paragraph(key, count=count), evidence]

    def _evidence(self, piece: str) -> Paragraph | None:
        """Say what the other seats' play suggests for or against this discard."""
        view, kin = self._view, self._rules.kin
        if kin[piece] in self._rejected_by(self._following):
            return paragraph("ta-gou-ta-doi.reason.spurned", seat=self._following)
        for event in reversed(view.history):
            if event.code == "ta-gou-ta-doi.took" and self.outs([piece]):
                seat, taken = event.values["seat"], event.values["piece"]
                if seat != view.seat and self._known_partners(seat, piece) == [taken]:
                    return paragraph("ta-gou-ta-doi.reason.taken", seat=seat, piece=taken)
        return self.risk(piece)

    def risk(self, piece: str) -> Paragraph | None:
        """Warn if the next seat is known to hold a partner for this discard."""
        known = self._known_partners(self._following, piece)
        if len(known) == 1:
            return paragraph("ta-gou-ta-doi.reason.may-feed", seat=self._following, piece=known[0])
        return None

    def _known_partners(self, seat: int, piece: str) -> list[str]:
        kin = self._rules.kin
        return [held for held in self._view.known_hand(seat) if kin[held] == kin[piece]]

    def _rarer(self, piece: str, kept: Tiles) -> Paragraph | None:
        """Name a kept single that looks rarer, since others discard the pieces that look rare."""
        in_play = unseen(COPIES, self._view.discards)
        left = {each: self._rules.count_partners(each, in_play) for each in (*kept, piece)}
        for single in sorted(kept, key=left.__getitem__):
            if left[single] < left[piece] and 0 < self.outs([single]) <= self.outs([piece]):
                return paragraph("ta-gou-ta-doi.reason.rarer", piece=single)
        return None

    def _rejected_by(self, seat: int) -> set[object]:
        """Return the kins that the seat discarded or passed on its latest turn."""
        rejected: set[object] = set()
        offered = None
        for event in self._view.history:
            is_own = event.values.get("seat") == seat
            if event.code == "ta-gou-ta-doi.discarded":
                offered = self._rules.kin[event.values["piece"]]
                rejected |= {offered} if is_own else set()
            elif is_own and event.code in ("ta-gou-ta-doi.drew", "ta-gou-ta-doi.took"):
                rejected = {offered} if event.code == "ta-gou-ta-doi.drew" else set()
        return rejected

    def partner_held(self, piece: str) -> str | None:
        """Return the hand's single piece of the same kin, if it has one."""
        kin = self._rules.kin
        return next((single for single in self._singles if kin[single] == kin[piece]), None)

    def outs(self, singles: Iterable[str]) -> int:
        """Count the unseen pieces that would make a set with one of these."""
        kins = {self._rules.kin[piece] for piece in singles}
        return sum(count for piece, count in self.unseen.items() if self._rules.kin[piece] in kins)


def differences(view: TaGouTaDoiView, better: Action, worse: Action) -> Iterator[Difference]:
    if better == WIN:
        yield from map(Difference, explain(view, worse))
    elif view.offered:
        yield from _compare_take_and_draw(HandFacts(view), view.offered, worse)
    elif worse != WIN:
        yield from _compare_discards(HandFacts(view), better.tiles[0], worse.tiles[0])


def _compare_take_and_draw(facts: HandFacts, offered: str, worse: Action) -> Iterator[Difference]:
    makes_a_set = facts.partner_held(offered) is not None
    if worse != TAKE and makes_a_set:
        yield Difference(facts.passing_up(offered))
    elif worse == TAKE and not makes_a_set:
        key = "ta-gou-ta-doi.worse.no-set" if facts.useful else "ta-gou-ta-doi.reason.no-set"
        yield Difference(paragraph(key, count=facts.useful, total=facts.unseen.total()))


def _compare_discards(facts: HandFacts, better: str, worse: str) -> Iterator[Difference]:
    kept, other = facts.singles_without(better), facts.singles_without(worse)
    figures = {"better": facts.outs(kept), "worse": facts.outs(other)}
    if len(other) > len(kept):
        yield Difference(paragraph("ta-gou-ta-doi.worse.breaks-set"))
    elif len(other) == len(kept) and figures["better"] > figures["worse"]:
        yield difference("ta-gou-ta-doi.worse.outs", "ta-gou-ta-doi.better.outs", **figures)
    if (risk := facts.risk(worse)) and not facts.risk(better):
        yield Difference(risk)
