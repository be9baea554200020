"""Run the arena in a terminal, with a checkpoint and a progress bar, and print its result."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import typer
from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from chaguan.arena.checkpoint import Checkpoint, digest, identify
from chaguan.arena.config import RunConfig
from chaguan.arena.process_pool import core_count
from chaguan.arena.result import Result, Score
from chaguan.arena.run_loop import local_runner, read_deals, run_deals
from chaguan.arena.runners import NO_WORKERS_SECONDS, Runner, cluster_runner
from chaguan.cli.files import data_folder
from chaguan.cli.screen import console, settings_in_words, title_of
from chaguan.core.errors import InvalidInput
from chaguan.core.options import options_to_write
from chaguan.core.words import say

_INTERRUPTED = 130
_UNUSABLE_CHECKPOINT = ("arena.bots-changed", "arena.not-a-checkpoint")

_FEWEST_DECIMALS = 2
_MOST_DECIMALS = 6


def run_in_terminal(
    config: RunConfig, deals: int, workers: int | None, cluster: str | None, path: Path | None
) -> Result:
    """Play a run with a progress bar. Ctrl+C stops it, and keeps its checkpoint."""
    deals = read_deals(deals)
    notes = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    identity = identify(config)
    # Each run has its own file, so the same command finds it again and no other does.
    default_path = data_folder() / "arena" / f"{config.game.name}-{digest((identity, deals))}.json"
    checkpoint = Checkpoint(path or default_path, identity)

    def play(runner: Runner) -> Result:
        with _progress_bar(deals, notes) as progress:
            return run_deals(config, deals, runner, checkpoint, progress)

    if cluster is None:
        # Even one worker is a process of its own, so that a bot cannot take the command down.
        opening = local_runner(config, core_count() if workers is None else workers)
    else:
        waiting = say("arena.waiting", {"seconds": NO_WORKERS_SECONDS})
        opening = cluster_runner(cluster, lambda: notes.print(waiting, style="yellow"))
    try:
        with opening as runner:
            if path:
                return play(runner)
            return _with_default_checkpoint(default_path, lambda: play(runner), notes)
    except KeyboardInterrupt:
        notes.print(say("arena.stopped"))
        raise typer.Exit(_INTERRUPTED) from None


def _with_default_checkpoint(path: Path, play: Callable[[], Result], notes: Console) -> Result:
    """Play, and then delete the checkpoint. If it is unusable, delete it and start again."""
    try:
        result = play()
    except InvalidInput as refusal:
        if refusal.code not in _UNUSABLE_CHECKPOINT:
            raise
        notes.print(say("arena.starting-again"), style="yellow")
        _remove(path)
        result = play()
    _remove(path)
    return result


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


@contextmanager
def _progress_bar(deals: int, notes: Console) -> Iterator[Callable[[int], None]]:
    bar = Progress(
        say("arena.bar"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=notes,
        transient=True,
        disable=not notes.is_interactive,
    )
    task = bar.add_task("", total=deals, start=False)

    def show(done: int) -> None:
        if bar.tasks[0].started:
            bar.update(task, completed=done)
            return
        if done:
            notes.print(say("arena.resuming", {"done": done, "deals": deals}))
        # The deals of an earlier run must not count towards the speed.
        bar.reset(task, completed=done)

    with bar:
        yield show


def show_json(result: Result, *, timing: bool) -> None:
    answer = result.to_json()
    if timing:
        answer["thinking"] = [asdict(thinking) for thinking in result.thinking]
    typer.echo(json.dumps(answer, indent=2))


def show_table(result: Result, *, timing: bool) -> None:
    game = result.game
    console.print(title_of(game), style="bold")
    stated = options_to_write(game.rulebook.rule_options, game.options)
    for setting in settings_in_words("terminal.setting", game, stated):
        console.print(setting)
    played = {"deals": result.deals, "seats": game.num_seats, "seed": result.seed}
    console.print(say("arena.played", played))
    columns = ("bot", "seats", "mean", "error", "interval", "wins", "win-rate")
    decimals = _decimals(result.bots)
    rows = [_row(score, result.plays, decimals) for score in result.bots]
    _show_rows(columns, rows)
    if timing:
        rows = [
            [each.name, str(each.decisions), f"{each.median_ms:.2f}", f"{each.p99_ms:.2f}"]
            for each in result.thinking
        ]
        _show_rows(("bot", "decisions", "median", "p99"), rows)


def _decimals(scores: Sequence[Score]) -> int:
    """Return enough decimals to show two figures of the smallest standard error."""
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


def _show_rows(columns: Sequence[str], rows: list[list[str]]) -> None:
    """Print aligned columns. Rich's table would cut figures short in a pipe or narrow terminal."""
    headings = [say(f"arena.column.{column}") for column in columns]
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    console.print()
    for row in (headings, *rows):
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        figures = [gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True)]
        line = "  ".join([row[0] + gaps[0], *figures])
        console.print(line, style="bold" if row is headings else None, soft_wrap=True)
