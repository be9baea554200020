"""Printing what a match with a stake came to, once it is over."""

from collections.abc import Sequence

from chaguan.cli.screen import console
from chaguan.core.balances import balances_of_totals
from chaguan.core.match import Match
from chaguan.core.money import worth, write_amount
from chaguan.core.options import STAKE
from chaguan.core.replay import balances_of_match
from chaguan.core.transfers import transfers
from chaguan.core.words import say
from chaguan.games import sheet_rules_of


def show_debts(match: Match, people: Sequence[int], names: Sequence[str]) -> None:
    """Print who owes whom among `people`, or what a lone person's result would have been worth."""
    stake = match.options.get(STAKE.name)
    if stake is None or not match.is_over or not people:
        return
    if len(people) == 1:
        balances = balances_of_totals(match.totals, sheet_rules_of(match.game).has_pile)
        points = balances[people[0]]
        amount = ("+" if points > 0 else "") + write_amount(worth(points, stake))
        values = {"game": match.game.name, "stake": stake, "amount": amount}
        console.print(say("money.would-be", values))
        console.print(say("money.alone"), style="dim")
        return

    settling = transfers(balances_of_match(match, people))
    console.print(say("sheet-page.who-owes"), style="bold")
    for payer, payee, points in settling:
        who = say("sheet-page.pays", {"payer": payer, "payee": payee}, names)
        console.print(say("terminal.label", {"label": who}) + write_amount(worth(points, stake)))
    if not settling:
        console.print(say("sheet-page.all-square"))
    if len(people) < match.game.num_seats:
        console.print(say("money.with-bots"), style="dim")
    console.print(say("money.none-moved"), style="dim")
