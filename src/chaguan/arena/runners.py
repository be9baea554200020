"""Where deals are played: in this process, on an executor, or on a Dask cluster."""

import logging
import re
import secrets
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from chaguan.arena.batch import Batch, play_deals
from chaguan.arena.config import RunConfig
from chaguan.arena.errors import WorkersFailed, cause_of
from chaguan.arena.result import RunTotals
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.text import quote

# Long enough that sending a batch costs little, and short enough that stopping loses little.
BATCH_SECONDS = 0.25
_MAX_GROWTH = 4
# Results are taken in order, so the other workers need queued work while a slow one is awaited.
_BATCHES_PER_WORKER = 4
_POLL_SECONDS = 0.5

CONNECT_SECONDS = 10
NO_WORKERS_SECONDS = 60
_RECOUNT_SECONDS = 2
# Given no address, or one of another kind, Dask would start a cluster or probe the network.
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")
_LAST_PORT = 65535

Runner = Callable[[RunConfig, range], Generator[RunTotals]]
"""Plays a run's deals somewhere, and yields their totals batch by batch, in order."""


def play_in_process(config: RunConfig, deals: range) -> Generator[RunTotals]:
    size = 1
    while deals:
        batch = play_deals(config, deals[:size])
        deals = deals[size:]
        size = _next_size(batch)
        yield batch.totals


@dataclass(frozen=True)
class ExecutorRunner:
    """Plays on an executor's workers."""

    executor: Executor
    count_workers: Callable[[], int]
    """It may raise WorkersFailed, to give up."""
    is_shared: bool
    """The executor outlives the run, so a run that stops must cancel its queued tasks."""

    def __call__(self, config: RunConfig, deals: range) -> Generator[RunTotals]:
        sent: deque[Future[Batch | Refusal]] = deque()
        size = 1
        try:
            while deals or sent:
                room = _BATCHES_PER_WORKER * max(self.count_workers(), 1)
                while deals and len(sent) < room:
                    # Batches shrink towards the end, so that the workers finish together.
                    share = deals[: min(size, len(deals) // room + 1)]
                    sent.append(self.executor.submit(_Task(config, share)))
                    deals = deals[len(share) :]
                # On Windows, a wait with no timeout ignores Ctrl+C.
                wait([sent[0]], _POLL_SECONDS)
                if not sent[0].done():
                    continue
                outcome = sent.popleft().result()
                if isinstance(outcome, Refusal):
                    raise outcome
                size = _next_size(outcome)
                yield outcome.totals
        except Refusal:
            raise
        except Exception as error:
            if isinstance(error, BrokenExecutor):
                sent.clear()
            raise _as_workers_failed(error) from error
        finally:
            # Python 3.11's pool prints a traceback if it breaks while it holds a cancelled task.
            while sent and self.is_shared:
                sent.pop().cancel()


class _Task:
    """One batch for a worker. It is a plain class because Dask would take a dataclass apart."""

    def __init__(self, config: RunConfig, deals: range) -> None:
        self._config = config
        self._deals = deals
        self._release = _release()
        # Dask answers a task that it has seen before from memory.
        self._unique = secrets.token_hex()

    def __call__(self) -> Batch | Refusal:
        if _release() != self._release:
            return WorkersFailed("arena.other-release", theirs=_release(), ours=self._release)
        try:
            return play_deals(self._config, self._deals)
        except Refusal as refusal:
            # A copy, without the bot's own exception, which might not be picklable.
            return type(refusal)(refusal.code, **refusal.values)


@cache
def _release() -> str:
    return version("chaguan")


def _next_size(batch: Batch) -> int:
    """Return the number of deals that should take about `BATCH_SECONDS`."""
    if batch.seconds * _MAX_GROWTH < BATCH_SECONDS:
        return batch.totals.deals * _MAX_GROWTH
    return max(1, int(batch.totals.deals * BATCH_SECONDS / batch.seconds))


def _as_workers_failed(error: Exception) -> WorkersFailed:
    # Dask's exception is recognised by name, since Dask need not be installed.
    if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
        return WorkersFailed("arena.workers-lost", cause=cause_of(error))
    if isinstance(error, CancelledError):
        return WorkersFailed("arena.cancelled")
    return WorkersFailed("arena.workers-failed", cause=cause_of(error))


@contextmanager
def cluster_runner(address: str, on_waiting: Callable[[], None]) -> Iterator[Runner]:
    """Connect to a Dask scheduler. `on_waiting` is called whenever it is left with no workers."""
    with _quiet_log(), closing(_connect(address.strip())) as client:
        executor = client.get_executor(pure=False)
        yield ExecutorRunner(executor, _WorkerCount(client, on_waiting), is_shared=True)


def _connect(address: str) -> Any:
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts["port"]) <= _LAST_PORT:
        raise InvalidInput("terminal.bad-cluster", address=quote(address))
    try:
        import distributed
    except ImportError:
        raise InvalidInput("terminal.no-dask") from None
    connect: Callable[..., Any] = distributed.Client
    try:
        return connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        values = {"address": quote(address), "cause": cause_of(error)}
        raise InvalidInput("terminal.no-cluster", **values) from None


@contextmanager
def _quiet_log() -> Iterator[None]:
    """Silence Dask's tracebacks, since the arena explains each failure in a sentence."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(before)


class _WorkerCount:
    """Counts a cluster's threads, and gives up after long without any. Dask would wait for ever."""

    def __init__(self, client: Any, on_waiting: Callable[[], None]) -> None:
        self._client = client
        self._on_waiting = on_waiting
        self._threads: int | None = None
        self._counted_at = self._last_seen_at = time.monotonic()

    def __call__(self) -> int:
        now = time.monotonic()
        if self._threads and now - self._counted_at < _RECOUNT_SECONDS:
            return self._threads
        threads: int = sum(self._client.nthreads().values())
        if self._threads != 0:
            self._last_seen_at = now
            if not threads:
                self._on_waiting()
        if not threads and now - self._last_seen_at >= NO_WORKERS_SECONDS:
            raise WorkersFailed("arena.no-workers", seconds=NO_WORKERS_SECONDS)
        self._threads, self._counted_at = threads, now
        return threads
