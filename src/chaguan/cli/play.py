"""`chaguan play`: a match against bots in the terminal, with hints."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from chaguan.bots import Bot, bot
from chaguan.bots.warming import FALLBACK_LEVEL, KERNEL_LEVEL, is_quick_without_numba, warm_up
from chaguan.cli import screen
from chaguan.cli.arguments import read_game, read_level, read_options
from chaguan.cli.debts import show_debts
from chaguan.cli.files import check_can_create, data_folder, save_record
from chaguan.cli.language import LanguageFlag
from chaguan.cli.prompts import Quit, ask, ask_for_action
from chaguan.cli.screen import action_in_words, console, in_figures
from chaguan.coach.evaluation import decimals_for
from chaguan.coach.hints import hint, quick_hint
from chaguan.core.action import PASS, Action
from chaguan.core.errors import InvalidInput
from chaguan.core.match import Match, all_options, finished_deals
from chaguan.core.optional_numba import has_numba
from chaguan.core.options import options_to_write
from chaguan.core.spec import KernelUse
from chaguan.core.text import read_number
from chaguan.core.view import View
from chaguan.core.words import catalogue, say
from chaguan.games import find_rulebook, open_match
from chaguan.server.warmer import BackgroundWarmer

Player = Callable[[View], Action]

_MOST_HINTS = 3


def play(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    rules: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    option: Annotated[list[str] | None, typer.Option("--option", "-o", metavar="PAIR")] = None,
    level: Annotated[str, typer.Option(metavar="NAME")] = "regular",
    seat: Annotated[int, typer.Option(metavar="NUMBER")] = 0,
    seed: Annotated[int | None, typer.Option(metavar="NUMBER")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE")] = None,
    language: LanguageFlag = None,
) -> None:
    """Play a match against bots, here in the terminal."""
    game = read_game(game)
    match = open_match(game, _with_a_length(game, read_options(game, rules, option or [])), seed)
    seat = read_number(seat, "seat", 0, match.game.num_seats - 1)
    chosen = bot(read_level(level), seed)
    path = save or _new_record_path(match.game.name)
    check_can_create(path)

    recorded_names = screen.names_to_record(seat, match.game.num_seats)
    names = screen.names_to_show(recorded_names, match.game.num_seats)
    _welcome(match)
    try:
        with closing(BackgroundWarmer()) as warmer:
            opponent = _opponent(chosen, game, warmer, must_repeat=seed is not None)
            # For a person at the keyboard, the hints' kernels compile meanwhile.
            for_hints = warmer if sys.stdin.isatty() else None
            if for_hints:
                for_hints.start(game)
            while True:
                match = _play_deal(match, seat, opponent, for_hints, names)
                _save(path, match, recorded_names)
                if match.is_over:
                    show_debts(match, [seat], names)
                    break
                ask(say("terminal.next-deal"))
                match = match.next_deal()
    except Quit:
        console.print(say("terminal.left"))
    if path.exists():
        console.print(say("terminal.saved", {"path": path}), soft_wrap=True)
    elif not finished_deals(match):
        console.print(say("terminal.not-saved"))


def _welcome(match: Match) -> None:
    game, options, show = match.game.name, all_options(match), console.print
    rules = options["rules"]
    show(screen.title_of(match.game), style="bold")
    folded_away = [each for each in match.game.rulebook.options if each.section]
    unusual = options_to_write(folded_away, options)
    if not unusual:
        show(say(f"{game}.rules-about.{rules}"))
    for setting in screen.settings_in_words("terminal.house-rule", match.game, unusual):
        show(setting)
    example = catalogue().get(f"{game}.example-{rules}") or say(f"{game}.example")
    show(say("terminal.welcome", {"example": example}))
    show(say(f"{game}.notation"), style="dim")


def _play_deal(
    match: Match, seat: int, opponent: Player, warmer: BackgroundWarmer | None, names: Sequence[str]
) -> Match:
    screen.heading(say(f"{match.game.name}.deal", {"deal": len(finished_deals(match)) + 1}))
    events_shown = 0
    while True:
        view = match.view(seat)
        screen.show_events(view.history[events_shown:], names)
        events_shown = len(view.history)
        if view.is_over:
            break
        actor = match.state.to_act[0]
        if actor == seat and view.legal_actions != (PASS,):
            screen.show_table(view, names)
            match = match.play(seat, ask_for_action(view, partial(show_hints, view, warmer, names)))
        else:
            match = match.play(actor, opponent(match.view(actor)))

    screen.show_table(view, names)
    screen.show_payments(view.payments, names)
    screen.show_scores(view.scores, names)
    screen.show_scores(match.totals, names, totals=True)
    screen.show_standing(view, names)
    return match


def _save(path: Path, match: Match, names: Sequence[str]) -> None:
    """Save the record. A failure is only reported, since the next save has every deal again."""
    try:
        save_record(path, match.to_record(players=names))
    except InvalidInput as error:
        screen.complain(error)


def _new_record_path(game: str) -> Path:
    stem = f"{game}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    path = data_folder() / "records" / f"{stem}.json"
    while path.is_file():
        path = path.with_stem(f"{path.stem}+")
    return path


def _with_a_length(game: str, given: dict[str, Any]) -> dict[str, Any]:
    """Give the match the length of a quick match, if its options leave that open."""
    options = dict(given)
    rulebook = find_rulebook(game)
    needed = {declared.needs for declared in rulebook.options if declared.name in options} - {None}
    for declared in rulebook.match_options:
        if declared.name in rulebook.quick_match and declared.instead_of not in {*options, *needed}:
            options.setdefault(declared.name, rulebook.quick_match[declared.name])
    return options


def _opponent(chosen: Bot, game: str, warmer: BackgroundWarmer, *, must_repeat: bool) -> Player:
    """Return the bot as a player. `regular` plays while `master` compiles, unless `must_repeat`."""
    if chosen.level != KERNEL_LEVEL or not has_numba():
        return chosen.choose
    if must_repeat:
        console.print(say("terminal.warming"), style="dim")
        warm_up(game)
        return chosen.choose
    warmer.start(game)
    has_said_so = False

    def choose(view: View) -> Action:
        nonlocal has_said_so
        if warmer.is_ready(view.game) or len(view.legal_actions) == 1:
            return chosen.choose(view)
        if not has_said_so:
            has_said_so = True
            console.print(say("terminal.sitting-in"), style="dim")
        return bot(FALLBACK_LEVEL, chosen.seed).choose(view)

    return choose


def show_hints(view: View, warmer: BackgroundWarmer | None, names: Sequence[str]) -> None:
    """Print the best few actions. With no warmer it waits for the kernels, to be repeatable."""
    if not _can_rank_now(view, warmer):
        action, reason = quick_hint(view)
        key = "terminal.first-thought" if has_numba() else "command.hint.unranked"
        console.print(say(key), style="dim")
        _show_hint(action_in_words(view.game, action), reason.words(names))
        return
    console.print(say("terminal.hints"), style="dim")
    for each in hint(view)[:_MOST_HINTS]:
        value = in_figures(each.value, decimals_for(view))
        _show_hint(f"{value}  {action_in_words(view.game, each.action)}", each.reason.words(names))


def _can_rank_now(view: View, warmer: BackgroundWarmer | None) -> bool:
    if has_numba():
        return warmer is None or warmer.is_ready(view.game)
    return is_quick_without_numba(KernelUse.COACH, view.game, view.options)


def _show_hint(action: str, reason: str) -> None:
    console.print(Text.assemble((say("terminal.label", {"label": action}), "bold green"), reason))
