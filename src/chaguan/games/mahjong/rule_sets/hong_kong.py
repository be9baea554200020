"""What a win pays, and how a match goes on."""

from collections.abc import Iterator, Sequence
from typing import Any

from chaguan.core.deal import Deal, Progress, progress_by_deals
from chaguan.core.events import event
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment, one_from_each
from chaguan.games.mahjong.rules.options import SCALES, SEATS, WINDS, RuleSet, rule_set
from chaguan.games.mahjong.rules.wins import Win


def payments_for(rules: RuleSet, win: Win | None) -> tuple[Payment, ...]:
    if win is None or win.faan is None:
        return one_from_each(None if win is None else win.seat, SEATS)
    return tuple(_by_shares(rules, win, min(win.faan, rules.limit)))


def payments_for_false_win(rules: RuleSet, seat: int) -> Iterator[Payment]:
    """It can happen only at a real table. Each other player is paid as for the biggest win."""
    amount = 1
    working = [event("mahjong.false-win")]
    if rules.counts_faan:
        share = SCALES[rules.scale][rules.limit]
        amount = 2 * share
        worth = event("mahjong.share-at-limit", faan=rules.limit, share=share)
        working = [worth, event("mahjong.false-win-shares", count=2)]
    for other in range(SEATS):
        if other != seat:
            yield Payment(seat, other, amount, tuple(working))


def _by_shares(rules: RuleSet, win: Win, faan: int) -> Iterator[Payment]:
    share = SCALES[rules.scale][faan]
    worth = event(
        "mahjong.share" if faan == win.faan else "mahjong.share-at-limit", faan=faan, share=share
    )
    for seat in range(SEATS):
        count, role = _shares_owed(rules, win, seat)
        if not count:
            continue
        working = [worth, event("mahjong.shares", count=count, role=role)]
        if win.liable not in (None, seat):
            working.append(event("mahjong.liable-for", seat=seat))
        payer = seat if win.liable is None else win.liable
        yield Payment(payer, win.seat, count * share, tuple(working))


def _shares_owed(rules: RuleSet, win: Win, seat: int) -> tuple[int, str]:
    is_shared = rules.payer == "shared"
    if seat == win.seat:
        return 0, "winner"
    if win.fed_by is None:
        return 2, "self-drawn"
    if seat == win.fed_by:
        return 2 if is_shared else 4, "robbed" if win.robbed else "discarder"
    return 1 if is_shared else 0, "onlooker"


def next_conditions(game: Game, options: FrozenDict, deals: Sequence[Deal]) -> dict[str, Any]:
    settled: dict[str, Any] = {}
    if deals:
        last = deals[-1]
        settled["dealer"] = (last.conditions["dealer"] + _passes_on(options, last)) % SEATS
    if rule_set(game.options).counts_faan:
        settled["round_wind"] = WINDS[_dealers_done(options, deals) // SEATS % len(WINDS)]
    return settled


def progress(options: FrozenDict, deals: Sequence[Deal], totals: tuple[int, ...]) -> Progress:
    if "rounds" not in options:
        return progress_by_deals(options, deals, totals)
    return Progress(SEATS * options["rounds"] - _dealers_done(options, deals), "dealers", totals)


def _dealers_done(options: FrozenDict, deals: Sequence[Deal]) -> int:
    return sum(_passes_on(options, deal) for deal in deals)


def _passes_on(options: FrozenDict, deal: Deal) -> bool:
    """Whether the next seat deals after this deal."""
    if deal.winner is None:
        return bool(options["draw_passes_deal"])
    return bool(deal.winner != deal.conditions["dealer"])
