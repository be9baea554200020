"""The `chaguan arena` command: its arguments. `arena_run.py` does the work."""

from pathlib import Path
from typing import Annotated

import typer

from chaguan.cli.arguments import read_game, read_level, read_rule_options
from chaguan.cli.language import LanguageFlag
from chaguan.core.errors import InvalidInput
from chaguan.games import load


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    bots: Annotated[list[str], typer.Argument(metavar="BOTS")],
    deals: Annotated[int, typer.Option(metavar="NUMBER")] = 100,
    rules: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    option: Annotated[list[str] | None, typer.Option("--option", "-o", metavar="PAIR")] = None,
    seed: Annotated[int, typer.Option(metavar="NUMBER")] = 0,
    workers: Annotated[int | None, typer.Option(metavar="NUMBER")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS")] = None,
    checkpoint: Annotated[Path | None, typer.Option(metavar="FILE")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
    timing: Annotated[bool, typer.Option("--timing")] = False,
    language: LanguageFlag = None,
) -> None:
    """Play bots against bots, on the same deals from every seat."""
    # The other commands should not wait for these to load.
    from chaguan.arena.config import make_config
    from chaguan.cli.arena_run import run_in_terminal, show_json, show_table

    if workers is not None and cluster is not None:
        raise InvalidInput("terminal.workers-with-cluster")
    game = read_game(game)
    loaded = load(game, **read_rule_options(game, rules, option, "terminal.arena-match-option"))
    config = make_config(loaded, [_read_bot(typed) for typed in bots], seed)
    result = run_in_terminal(config, deals, workers, cluster, checkpoint)
    show = show_json if as_json else show_table
    show(result, timing=timing)


def _read_bot(typed: str) -> str:
    """Translate a level that is named in Chinese, with or without an effort."""
    name, colon, rest = typed.replace("：", ":").partition(":")
    is_level = not colon or rest.strip().isdecimal()
    return read_level(name) + colon + rest if is_level else typed
