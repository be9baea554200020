"""An arena run in the terminal: its workers, its checkpoint, and a bar to watch."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from chaguan.arena.checkpoint import Checkpoint
from chaguan.arena.cluster import NO_WORKERS_SECONDS, cluster_crew
from chaguan.arena.contest import Contest
from chaguan.arena.crews import Crew
from chaguan.arena.identity import digest, identify
from chaguan.arena.processes import core_count
from chaguan.arena.result import Result
from chaguan.arena.running import local_crew, play_through, read_deals
from chaguan.cli.files import data_folder
from chaguan.core.errors import InvalidInput
from chaguan.core.words import say

_INTERRUPTED = 130
_OF_NO_USE = ("arena.bots-changed", "arena.not-a-checkpoint")


def run_in_terminal(
    contest: Contest, deals: int, workers: int | None, cluster: str | None, path: Path | None
) -> Result:
    deals = read_deals(deals)
    notes = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    identity = identify(contest)
    # Each run has its own file, so the same command finds it again and no other does.
    own_path = data_folder() / "arena" / f"{contest.game.name}-{digest((identity, deals))}.json"
    checkpoint = Checkpoint(path or own_path, identity)

    def play(crew: Crew) -> Result:
        with _progress_bar(deals, notes) as progress:
            return play_through(contest, deals, crew, checkpoint, progress)

    try:
        with _crew(contest, workers, cluster, notes) as crew:
            return play(crew) if path else _with_own_file(own_path, lambda: play(crew), notes)
    except KeyboardInterrupt:
        notes.print(say("arena.stopped"))
        raise typer.Exit(_INTERRUPTED) from None


def _with_own_file(path: Path, play: Callable[[], Result], notes: Console) -> Result:
    """A file that the user did not name is ours to throw away."""
    try:
        result = play()
    except InvalidInput as refusal:
        if refusal.code not in _OF_NO_USE:
            raise
        notes.print(say("arena.starting-again"), style="yellow")
        _remove(path)
        result = play()
    _remove(path)
    return result


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _crew(
    contest: Contest, workers: int | None, cluster: str | None, notes: Console
) -> AbstractContextManager[Crew]:
    if cluster is None:
        # Even one worker is a process of its own, so that a bot cannot take the command down.
        return local_crew(contest, core_count() if workers is None else workers)
    waiting = say("arena.waiting", {"seconds": NO_WORKERS_SECONDS})
    return cluster_crew(cluster, lambda: notes.print(waiting, style="yellow"))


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
