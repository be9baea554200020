"""`chaguan replay`: check a record by the rules, and print its deals."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from chaguan import games
from chaguan.cli import screen
from chaguan.cli.debts import show_debts
from chaguan.cli.files import load_record
from chaguan.cli.language import LanguageFlag
from chaguan.cli.screen import console
from chaguan.core.chance import seed_hash
from chaguan.core.deal import Deal
from chaguan.core.events import revealed_history
from chaguan.core.game import Game
from chaguan.core.match import all_options, finished_deals, follows_from_its_seed
from chaguan.core.text import printable
from chaguan.core.words import say


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE")], language: LanguageFlag = None
) -> None:
    """Check a record's every action and score, and print it."""
    match = games.replay(load_record(file))
    game, deals = match.game, finished_deals(match)
    recorded = match.to_record()["players"] or ()
    names = screen.names_to_show(recorded, game.num_seats)
    console.print(screen.title_of(game), style="bold")
    settings = screen.settings_in_words("terminal.setting", game, all_options(match))
    console.print(say("list-separator").join(settings))

    for number, deal in enumerate(deals, 1):
        screen.heading(say(f"{game.name}.deal", {"deal": number}))
        if deal.outdated:
            console.print(say("terminal.outdated"), style="yellow")
            for move in deal.moves:
                label = say("terminal.label", {"label": names[move.seat]})
                console.print(f"· {label}{printable(move.action)}")
        else:
            _show_deal(game, deal, names, is_fair=follows_from_its_seed(match, number - 1))
        if deal.take_backs:
            seats = sorted({take_back.seat for take_back in deal.take_backs})
            values = {"seats": seats, "count": len(deal.take_backs)}
            console.print(say("match.taken-back", values, names), style="yellow")
        for remark in _remarks_on_seats(deal, names):
            console.print(remark, style="yellow")
        screen.show_scores(deal.scores, names)

    console.print()
    screen.show_scores(match.totals, names, totals=True)
    screen.show_standing(match.view(None), names)
    show_debts(match, screen.people_in(recorded, game.num_seats), names)
    if outdated := sum(deal.outdated for deal in deals):
        console.print(say("terminal.record-outdated", {"count": outdated}), style="yellow")
    else:
        key = "terminal.record-checks" if deals else "terminal.record-empty"
        console.print(say(key, {"count": len(deals)}), style="green")


def _remarks_on_seats(deal: Deal, names: Sequence[str]) -> Iterator[str]:
    """Say for whom a bot chose moves, and which seats were handed to a new device."""
    if deal.stood_in:
        yield say("hand-over.stood-in", {"seats": deal.stood_in}, names)
    for seat, by in deal.hand_overs:
        keys = {None: "hand-over.by-keeper", seat: "hand-over.taken-back"}
        yield say(keys.get(by, "hand-over.by-player"), {"seat": seat, "by": by}, names)


def _show_deal(game: Game, deal: Deal, names: Sequence[str], *, is_fair: bool) -> None:
    state = game.rulebook.start(game, deal.luck, deal.conditions)
    for move in deal.moves:
        state = state.play(*move)
    screen.show_events(revealed_history(state.history), names)
    screen.show_table(state.view(None), names)
    screen.show_payments(state.payments, names)
    if is_fair:
        words = say("terminal.fair", {"hash": seed_hash(deal.luck.seed)})
        console.print(words, style="dim", soft_wrap=True)
    else:
        console.print(say("terminal.not-fair"), style="yellow")
