"""The process behind a `BackRoom`. It reads jobs from its input, and writes how each came out."""

import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chaguan.core.child_process import follow_parent
from chaguan.core.errors import Refusal
from chaguan.server.stop_signals import STOP_SIGNALS

OVERWORKED = 75
"""The exit status of a worker whose job took more of the processor than it was allowed."""

# Where the processor is short, the server gets three turns to a worker's one.
_NICENESS = 5
_WATCH_SECONDS = 0.05


def serve_jobs() -> None:
    # A terminal's or a service manager's signals reach this process too. It ends with the server.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    jobs, outcomes = follow_parent(), sys.stdout.buffer
    sys.stdout = sys.stderr
    while True:
        job, seconds = jobs.get()
        with _at_most(seconds):
            outcome = _outcome_of(job)
        pickle.dump(outcome, outcomes)
        outcomes.flush()


def _outcome_of(job: Callable[[], object]) -> object:
    try:
        return job()
    except Refusal as refusal:
        return refusal
    except Exception:
        return RuntimeError(traceback.format_exc())


@contextmanager
def _at_most(seconds: float) -> Iterator[None]:
    """Processor time is counted, so that a busy machine makes a job slower and not a failure."""
    limit, done = time.process_time() + seconds, threading.Event()

    def watch() -> None:
        while not done.wait(_WATCH_SECONDS):
            if time.process_time() > limit:
                os._exit(OVERWORKED)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


if __name__ == "__main__":
    serve_jobs()
