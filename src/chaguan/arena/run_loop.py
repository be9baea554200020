"""A run from start to end: check its arguments, resume from a checkpoint, and play the rest."""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from pathlib import Path

from chaguan.arena.batch import SAMPLE_DEALS
from chaguan.arena.checkpoint import Checkpoint, identify
from chaguan.arena.config import Player, RunConfig, make_config
from chaguan.arena.errors import cause_of
from chaguan.arena.process_pool import MAX_PROCESSES, core_count, process_pool
from chaguan.arena.result import BotTotals, Result, RunTotals, make_result
from chaguan.arena.runners import ExecutorRunner, Runner, play_in_process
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

    >>> result = run(chaguan.load("heaven-nine"), ["regular", "novice"], deals=2)
    >>> [(bot.name, bot.seats) for bot in result.bots]
    [('regular', 1), ('novice', 3)]
    """
    config = make_config(game, bots, seed)
    deals = read_deals(deals)
    if not isinstance(checkpoint, str | os.PathLike | None):
        raise InvalidInput("not-text", value=quote(checkpoint))
    saved = None if checkpoint is None else Checkpoint(Path(checkpoint), identify(config))
    if executor is None:
        with local_runner(config, workers) as runner:
            return run_deals(config, deals, runner, saved, progress)
    if not isinstance(executor, Executor):
        raise InvalidInput("arena.not-an-executor", value=quote(executor))
    count = None if workers is None else read_number(workers, "workers", 1, _MAX_EXECUTOR_WORKERS)
    runner = ExecutorRunner(executor, lambda: count or core_count(), is_shared=True)
    return run_deals(config, deals, runner, saved, progress)


def read_deals(deals: object) -> int:
    """Check the number of deals. It is at least 2, since one deal has no standard error."""
    return read_number(deals, "deals", 2, MAX_DEALS)


def run_deals(
    config: RunConfig,
    deals: int,
    runner: Runner,
    checkpoint: Checkpoint | None,
    progress: Callable[[int], object] | None,
) -> Result:
    """Play the deals that the checkpoint lacks, saving and reporting after each batch."""
    totals = _resumed(config, deals, runner, checkpoint) if checkpoint else None
    totals = totals or RunTotals(0, tuple(BotTotals() for _ in config.bots))
    if progress:
        progress(totals.deals)
    with closing(runner(config, range(totals.deals + 1, deals + 1))) as batches:
        for batch in batches:
            totals += batch
            if checkpoint:
                checkpoint.save(totals)
            if progress:
                progress(totals.deals)
    return make_result(config, totals)


@contextmanager
def local_runner(config: RunConfig, workers: int | None) -> Iterator[Runner]:
    """Open a pool of so many worker processes, or play in this process for None."""
    if workers is None:
        yield play_in_process
        return
    count = read_number(workers, "workers", 1, MAX_PROCESSES)
    for name, bot_spec in zip(config.names, config.bots, strict=True):
        try:
            pickle.dumps(bot_spec)
        except Exception as error:
            raise InvalidInput("arena.cannot-send", bot=name, cause=cause_of(error)) from None
    with process_pool(count) as pool:
        yield ExecutorRunner(pool, lambda: count, is_shared=False)


def _resumed(
    config: RunConfig, deals: int, runner: Runner, checkpoint: Checkpoint
) -> RunTotals | None:
    """Return the checkpoint's totals, or raise InvalidInput if this run cannot go on from them."""
    totals = checkpoint.load()
    if totals is None:
        return None
    if totals.deals > deals:
        raise InvalidInput("arena.past-the-end", path=checkpoint.shown, done=totals.deals)
    if config.has_users_bot and _plays_differently(config, totals, runner):
        raise InvalidInput("arena.bots-changed", path=checkpoint.shown)
    return totals


def _plays_differently(config: RunConfig, saved: RunTotals, runner: Runner) -> bool:
    """Replay the first deals, to find a bot that changed without its code, as by training."""
    sample_deals = range(1, min(saved.deals, SAMPLE_DEALS) + 1)

    def play_sample() -> int:
        return sum(batch.sample for batch in runner(config, sample_deals))

    now = play_sample()
    # A bot with its own randomness never plays the same twice, so a difference proves nothing.
    return now != saved.sample and now == play_sample()
