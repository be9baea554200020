"""Printing tables, events and scores. Everything is printed as text, never as markup."""

from collections.abc import Iterable, Sequence
from copy import copy

from rich.console import Console
from rich.text import Text

from chaguan.cli.wording import translated
from chaguan.core.errors import Refusal
from chaguan.core.events import Event
from chaguan.core.payments import Payment
from chaguan.core.text_board import Ink
from chaguan.core.view import View
from chaguan.core.words import catalogue, say

_STYLES: dict[Ink, str] = {
    "plain": "",
    "faint": "dim",
    "strong": "bold",
    "red": "red3 on cornsilk1",
    "green": "dark_green on cornsilk1",
    "blue": "dark_blue on cornsilk1",
    "ivory": "grey0 on cornsilk1",
}

console = Console(markup=False, emoji=False, highlight=False)
# A pipe or a file has no width to wrap at.
console.soft_wrap = not console.is_terminal


def complain(refusal: Refusal) -> None:
    """Print an error to standard error, in the current language."""
    worded = copy(refusal)
    values = worded.values = dict(refusal.values)
    if "cause" in values:
        # The system and SQLite give their causes in English.
        known = [key for key in catalogue() if key.startswith("terminal.cause.")]
        values["cause"] = translated(values["cause"], known)
    Console(stderr=True, soft_wrap=True).print(Text(str(worded), "red"))


def heading(text: str) -> None:
    console.print()
    console.rule(Text(text, "bold"), style="green")


def show_table(view: View, names: Sequence[str]) -> None:
    console.print()
    for line in view.text_board(names):
        console.print(Text.assemble(*((span.text, _STYLES[span.ink]) for span in line)))


def show_events(events: Iterable[Event], names: Sequence[str]) -> None:
    for event in events:
        console.print(f"· {event.words(names)}", style="cyan")
        for reason in event.reasons(names):
            console.print(f"  {reason}", style="dim")


def show_payments(payments: Iterable[Payment], names: Sequence[str]) -> None:
    console.print()
    for payment in payments:
        parties = {"payer": payment.payer, "payee": payment.payee}
        who = say("payment.gained" if payment.payer is None else "payment.paid", parties, names)
        working = say("list-separator").join(line.words(names) for line in payment.working)
        label = say("terminal.label", {"label": who})
        aside = say("terminal.working", {"working": working}) if working else ""
        console.print(Text.assemble(label, (str(payment.amount), "bold"), (aside, "dim")))


def show_scores(scores: Sequence[int], names: Sequence[str], *, totals: bool = False) -> None:
    figures = [
        f"{name} {score:{'' if totals else '+'}}" for name, score in zip(names, scores, strict=True)
    ]
    title = say("terminal.totals" if totals else "terminal.scores")
    label = say("terminal.label", {"label": title})
    console.print(label + "   ".join(figures), style="bold" if totals else "")


def show_standing(view: View, names: Sequence[str]) -> None:
    standing = view.match
    if standing is None:
        return
    if standing.is_over:
        key = {1: "match.won", len(names): "match.tied"}.get(len(standing.winners), "match.shared")
        console.print(say(key, {"seats": standing.winners}, names), style="bold green")
    else:
        left = say(f"match.{standing.unit}-left", {"count": standing.left})
        console.print(say("match.goes-on", {"left": left}), style="dim")
