"""The same run in this process, in others, and on an executor of the caller's."""

import multiprocessing
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from functools import partial

import pytest

from chaguan.arena import BotFailed, run
from tests.arena import players
from tests.arena.players import FOUR_SEATS, QUICK_GAME

# A pool's own thread has been known to fail as the pool is stopped.
pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")


@pytest.mark.parametrize("bot", ["regular", players.lucky])
def test_any_number_of_workers_give_the_same_result(bot):
    play = partial(run, QUICK_GAME, [bot, "random"], deals=40, seed=3)
    alone = play()
    with ThreadPoolExecutor(3) as threads:
        shared = [play(workers=2), play(executor=threads), play(executor=threads, workers=7)]
    for result in shared:
        assert result == alone
        assert result.thinking[0].decisions == alone.thinking[0].decisions


def test_a_worker_reports_the_same_failure_and_is_then_stopped():
    before = multiprocessing.active_children()
    told = []
    for workers in (None, 2):
        with pytest.raises(BotFailed) as failure:
            run(FOUR_SEATS, [players.raising, "novice"], deals=1000, workers=workers)
        told.append(str(failure.value))
    assert told[0] == told[1]
    assert multiprocessing.active_children() == before


def test_a_worker_that_dies_stops_the_run():
    with pytest.raises(BrokenExecutor, match="killed, or a bot crashed it"):
        run(QUICK_GAME, [players.crashing], deals=100, workers=1)


def test_the_callers_executor_is_left_open_after_a_failure():
    with ThreadPoolExecutor(1) as threads:
        with pytest.raises(BotFailed):
            run(QUICK_GAME, [players.exiting], deals=100, executor=threads)
        assert run(QUICK_GAME, ["novice"], deals=2, executor=threads).deals == 2
    with pytest.raises(BrokenExecutor, match="after shutdown"):
        run(QUICK_GAME, ["novice"], deals=2, executor=threads)


def test_a_worker_with_another_release_is_refused(monkeypatch):
    class OlderWorkers(ThreadPoolExecutor):
        def submit(self, task):
            with monkeypatch.context() as patch:
                patch.setattr("chaguan.arena.runners._release", lambda: "0.0.1")
                outcome = task()
            return super().submit(lambda: outcome)

    with OlderWorkers(1) as older, pytest.raises(BrokenExecutor, match=r"has Chaguan 0\.0\.1"):
        run(QUICK_GAME, ["novice"], deals=2, executor=older)
