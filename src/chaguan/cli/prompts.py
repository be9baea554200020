"""Prompting the player at the terminal for an action."""

from collections.abc import Callable
from itertools import count

from rich.columns import Columns
from rich.text import Text

from chaguan.cli.screen import action_in_words, console, is_word_for
from chaguan.core.action import Action
from chaguan.core.errors import IllegalAction, Refusal
from chaguan.core.text import fold
from chaguan.core.view import View
from chaguan.core.words import say
from chaguan.games import find_rulebook

_MOST_LISTED = 40


class Quit(Exception):
    """The player has left the table."""


def ask(prompt: str) -> str:
    try:
        typed = console.input(Text(prompt, "bold"))
    except (EOFError, KeyboardInterrupt):
        console.print()
        raise Quit from None
    if is_word_for("terminal.typed.quit", typed):
        raise Quit
    return typed


def ask_for_action(view: View, show_hints: Callable[[], None]) -> Action:
    """Prompt for a legal action, and confirm one that carries a penalty."""
    while True:
        action = _ask_once(view, show_hints)
        warning = view.warning(action)
        if warning is None:
            return action
        console.print(str(warning), style="red")
        if is_word_for("terminal.typed.yes", ask(say("terminal.anyway"))):
            return action


def _ask_once(view: View, show_hints: Callable[[], None]) -> Action:
    """Show the menu, and prompt until the player types a legal action."""
    # A domino's name is two digits, so the menu skips those numbers, and they are read as tiles.
    tiles = {tile for action in view.legal_actions for tile in action.tiles}
    numbers = (str(number) for number in count(1) if str(number) not in tiles)
    menu = dict(zip(numbers, view.legal_actions[:_MOST_LISTED], strict=False))
    listed = [
        Text.assemble((f"{number:>2} ", "dim"), action_in_words(view.game, action))
        for number, action in menu.items()
    ]
    if unlisted := len(view.legal_actions) - len(menu):
        listed.append(Text(say("terminal.more-actions", {"count": unlisted}), "dim"))
    console.print()
    console.print(Columns(listed, padding=(0, 3), column_first=True))
    while True:
        try:
            typed = fold(ask(say("terminal.prompt")))
            if is_word_for("terminal.typed.help", typed):
                _show_help(view)
            elif is_word_for("terminal.typed.hint", typed):
                show_hints()
            elif typed in menu:
                return menu[typed]
            elif typed.isdecimal() and typed[:2] not in tiles:
                console.print(say("terminal.no-such-number", {"number": typed}), style="red")
            elif typed:
                return _read(view, typed)
            elif len(view.legal_actions) == 1:
                return view.legal_actions[0]
        except Refusal as refusal:
            console.print(str(refusal), style="red")


def _read(view: View, typed: str) -> Action:
    """Read a typed action. Tiles with no verb stand for the usual action with those tiles."""
    usual = view.legal_actions[-1]
    try:
        return view.read_action(typed)
    except IllegalAction as refusal:
        if refusal.code != "unknown-verb" or not usual.tiles:
            raise
    return view.read_action(f"{usual.verb} {typed}")


def _show_help(view: View) -> None:
    options = {**view.options, **(view.match.options if view.match else {})}
    for paragraph in find_rulebook(view.game).how_to_play(options):
        parts = enumerate(str(paragraph).split("**"))
        text = Text.assemble(*((part, "bold" if place % 2 else "") for place, part in parts))
        console.print(text, end="\n\n")
    console.print(say(f"{view.game}.notation"))
