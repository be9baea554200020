"""Who plays the deals: this process, or an executor's workers. Either yields batches in order."""

import secrets
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from functools import cache
from importlib.metadata import version
from typing import Protocol

from chaguan.arena.contest import Contest
from chaguan.arena.errors import WorkersFailed, cause_of
from chaguan.arena.playing import Batch, play_deals
from chaguan.arena.tally import Totals
from chaguan.core.errors import Refusal

# Long enough that sending a batch costs little, and short enough that stopping loses little.
BATCH_SECONDS = 0.25
_MAX_GROWTH = 4
# Batches are taken in order, so the others need work in hand while a slow one is awaited.
_BATCHES_PER_WORKER = 4
_LOOK_UP_SECONDS = 0.5


class Crew(Protocol):
    def play(self, contest: Contest, deals: range) -> Generator[Totals]:
        """The totals of every one of the deals, in batches, in order."""


class ThisProcess:
    def play(self, contest: Contest, deals: range) -> Generator[Totals]:
        size = 1
        while deals:
            batch = play_deals(contest, deals[:size])
            deals = deals[size:]
            size = _next_size(batch)
            yield batch.totals


class Workers:
    def __init__(self, executor: Executor, count: Callable[[], int], *, is_lent: bool) -> None:
        """`count` says how many workers there are now, or raises WorkersFailed to give up.

        An executor that is lent outlives the run, so a run that stops takes its tasks back.
        """
        self._executor = executor
        self._count = count
        self._is_lent = is_lent

    def play(self, contest: Contest, deals: range) -> Generator[Totals]:
        sent: deque[Future[Batch | Refusal]] = deque()
        size = 1
        try:
            while deals or sent:
                room = _BATCHES_PER_WORKER * max(self._count(), 1)
                while deals and len(sent) < room:
                    # Batches shrink towards the end, so that the workers finish together.
                    share = deals[: min(size, len(deals) // room + 1)]
                    sent.append(self._executor.submit(_Task(contest, share)))
                    deals = deals[len(share) :]
                # On Windows, a wait with no timeout is deaf to Ctrl+C.
                wait([sent[0]], _LOOK_UP_SECONDS)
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
            raise _explained(error) from error
        finally:
            # Python 3.11's pool prints a traceback if it breaks while it holds a cancelled task.
            while sent and self._is_lent:
                sent.pop().cancel()


class _Task:
    """A plain object, which Dask sends whole, where it would take a dataclass apart."""

    def __init__(self, contest: Contest, deals: range) -> None:
        self._contest = contest
        self._deals = deals
        self._release = _release()
        # Dask answers a task that it has seen before from memory.
        self._unique = secrets.token_hex()

    def __call__(self) -> Batch | Refusal:
        if _release() != self._release:
            return WorkersFailed("arena.other-release", theirs=_release(), ours=self._release)
        try:
            return play_deals(self._contest, self._deals)
        except Refusal as refusal:
            # A copy, without the bot's own exception, which might not survive the way back.
            return type(refusal)(refusal.code, **refusal.values)


@cache
def _release() -> str:
    return version("chaguan")


def _next_size(batch: Batch) -> int:
    if batch.seconds * _MAX_GROWTH < BATCH_SECONDS:
        return batch.totals.deals * _MAX_GROWTH
    return max(1, int(batch.totals.deals * BATCH_SECONDS / batch.seconds))


def _explained(error: Exception) -> WorkersFailed:
    # Dask's is known by its name, since it need not be installed.
    if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
        return WorkersFailed("arena.workers-lost", cause=cause_of(error))
    if isinstance(error, CancelledError):
        return WorkersFailed("arena.cancelled")
    return WorkersFailed("arena.workers-failed", cause=cause_of(error))
