"""An arena's result, as a table or as JSON."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict

import typer
from rich.cells import cell_len

from chaguan.arena.result import Result, Score
from chaguan.cli.screen import console
from chaguan.cli.wording import title_of, value_in_words
from chaguan.core.options import options_to_write
from chaguan.core.words import say

_FEWEST_DECIMALS = 2
_MOST_DECIMALS = 6


def show_json(result: Result, *, timing: bool) -> None:
    answer = result.to_json()
    if timing:
        answer["thinking"] = [asdict(thinking) for thinking in result.thinking]
    typer.echo(json.dumps(answer, indent=2))


def show_table(result: Result, *, timing: bool) -> None:
    _show_title(result)
    columns = ("bot", "seats", "mean", "error", "interval", "wins", "win-rate")
    decimals = _decimals(result.bots)
    rows = [_row(score, result.plays, decimals) for score in result.bots]
    _show_rows([say(f"arena.column.{column}") for column in columns], rows)
    if timing:
        _show_thinking(result)


def _show_title(result: Result) -> None:
    game = result.game
    stated = options_to_write(game.rulebook.rule_options, game.options)
    del stated["rules"]
    console.print(title_of(game), style="bold")
    for name, value in stated.items():
        console.print(say("terminal.setting", {"name": name, "value": value_in_words(value)}))
    played = {"deals": result.deals, "seats": game.num_seats, "seed": result.seed}
    console.print(say("arena.played", played))


def _decimals(scores: Sequence[Score]) -> int:
    """Enough to show two figures of the smallest standard error."""
    smallest = min((score.standard_error for score in scores if score.standard_error), default=1)
    wanted = 1 - math.floor(math.log10(smallest))
    return min(max(wanted, _FEWEST_DECIMALS), _MOST_DECIMALS)


def _row(score: Score, plays: int, decimals: int) -> list[str]:
    low, high = (f"{end:+.{decimals}f}" for end in score.interval)
    return [
        score.name,
        str(score.seats),
        f"{score.mean:+.{decimals}f}",
        f"{score.standard_error:.{decimals}f}",
        say("terminal.range", {"low": low, "high": high}),
        str(score.wins),
        f"{score.wins / (plays * score.seats):.1%}",
    ]


def _show_thinking(result: Result) -> None:
    columns = ("bot", "decisions", "median", "p99")
    rows = [
        [each.name, str(each.decisions), f"{each.median_ms:.2f}", f"{each.p99_ms:.2f}"]
        for each in result.thinking
    ]
    _show_rows([say(f"arena.column.{column}") for column in columns], rows)


def _show_rows(headings: list[str], rows: list[list[str]]) -> None:
    """Not Rich's table, which would cut figures short in a narrow terminal or a pipe."""
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    console.print()
    console.print(_aligned(headings, widths), style="bold", soft_wrap=True)
    for row in rows:
        console.print(_aligned(row, widths), soft_wrap=True)


def _aligned(cells: list[str], widths: list[int]) -> str:
    gaps = [" " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)]
    figures = [gap + cell for gap, cell in zip(gaps[1:], cells[1:], strict=True)]
    return "  ".join([cells[0] + gaps[0], *figures])
