"""A run from start to end: its arguments, its checkpoint, and its crew."""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from pathlib import Path

from chaguan.arena.checkpoint import Checkpoint
from chaguan.arena.contest import Contest, make_contest
from chaguan.arena.crews import Crew, ThisProcess, Workers
from chaguan.arena.entrants import Player
from chaguan.arena.errors import cause_of
from chaguan.arena.identity import identify
from chaguan.arena.playing import SAMPLE_DEALS
from chaguan.arena.processes import MAX_PROCESSES, core_count, process_pool
from chaguan.arena.result import Result, make_result
from chaguan.arena.tally import Tally, Totals
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game
from chaguan.core.text import quote, read_number

MAX_DEALS = 1_000_000_000
_MAX_EXECUTOR_WORKERS = 10_000


def run(
    game: Game,
    bots: Sequence[str | Player],
    *,
    deals: int,
    seed: int | None = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Result:
    """Play each deal once in every rotation of the seats, and sum up how each bot did.

    A bot is a level, `level:effort`, `module:callable`, a `Bot`, or a callable that takes a view.
    The last takes every seat that is left.

    Play is in this process, unless `workers` asks for that many new ones or an `executor` is
    given. With both, `workers` is how many tasks the executor can run at once.

    A run goes on from its `checkpoint` file, if that exists. `progress` is told the number of
    deals that are done, at the start and whenever it grows.
    """
    contest = make_contest(game, bots, seed)
    deals = read_deals(deals)
    if not isinstance(checkpoint, str | os.PathLike | None):
        raise InvalidInput("not-text", value=quote(checkpoint))
    saved = None if checkpoint is None else Checkpoint(Path(checkpoint), identify(contest))
    if executor is not None:
        return play_through(contest, deals, _lent_crew(executor, workers), saved, progress)
    with local_crew(contest, workers) as crew:
        return play_through(contest, deals, crew, saved, progress)


def read_deals(deals: object) -> int:
    """One deal would have no standard error."""
    return read_number(deals, "deals", 2, MAX_DEALS)


def play_through(
    contest: Contest,
    deals: int,
    crew: Crew,
    checkpoint: Checkpoint | None,
    progress: Callable[[int], object] | None,
) -> Result:
    totals = _resumed(contest, deals, crew, checkpoint) if checkpoint else None
    totals = totals or Totals(0, tuple(Tally() for _ in contest.entrants))
    if progress:
        progress(totals.deals)
    with closing(crew.play(contest, range(totals.deals + 1, deals + 1))) as batches:
        for batch in batches:
            totals += batch
            if checkpoint:
                checkpoint.save(totals)
            if progress:
                progress(totals.deals)
    return make_result(contest, totals)


@contextmanager
def local_crew(contest: Contest, workers: int | None) -> Iterator[Crew]:
    if workers is None:
        yield ThisProcess()
        return
    count = read_number(workers, "workers", 1, MAX_PROCESSES)
    for name, entrant in zip(contest.names, contest.entrants, strict=True):
        try:
            pickle.dumps(entrant)
        except Exception as error:
            raise InvalidInput("arena.cannot-send", bot=name, cause=cause_of(error)) from None
    with process_pool(count) as pool:
        yield Workers(pool, lambda: count, is_lent=False)


def _lent_crew(executor: Executor, workers: int | None) -> Crew:
    if not isinstance(executor, Executor):
        raise InvalidInput("arena.not-an-executor", value=quote(executor))
    if workers is None:
        return Workers(executor, core_count, is_lent=True)
    count = read_number(workers, "workers", 1, _MAX_EXECUTOR_WORKERS)
    return Workers(executor, lambda: count, is_lent=True)


def _resumed(contest: Contest, deals: int, crew: Crew, checkpoint: Checkpoint) -> Totals | None:
    totals = checkpoint.load()
    if totals is None:
        return None
    if totals.deals > deals:
        raise InvalidInput("arena.past-the-end", path=checkpoint.shown, done=totals.deals)
    if contest.has_users_bot and _plays_differently(contest, totals, crew):
        raise InvalidInput("arena.bots-changed", path=checkpoint.shown)
    return totals


def _plays_differently(contest: Contest, saved: Totals, crew: Crew) -> bool:
    """A bot can change while its name and code do not, as when it is trained further."""
    sample_deals = range(1, min(saved.deals, SAMPLE_DEALS) + 1)

    def play_sample() -> int:
        return sum(batch.sample for batch in crew.play(contest, sample_deals))

    now = play_sample()
    # A bot with luck of its own never plays the same twice, and this can tell nothing about it.
    return now != saved.sample and now == play_sample()
