"""`--cluster`, on a real Dask cluster on the loopback address."""

import json
import socket
import sys

import pytest
from distributed import LocalCluster

from chaguan.arena import run
from tests.arena.players import QUICK_GAME, figures, first
from tests.cli.running import chaguan_here, complaint

DEALS = 60
# The first worker to make its 100th choice dies in the middle of a batch.
MY_BOT = """
import os
from itertools import count
from pathlib import Path

choices = count(1)

def choose(view):
    if next(choices) == 100:
        try:
            Path(__file__).with_name("died").touch(exist_ok=False)
        except FileExistsError:
            pass
        else:
            os._exit(1)
    return view.legal_actions[0]
"""
COMMAND = ("arena", "ta-gou-ta-doi", "-o", "players=2", "--language", "en")


def loopback_cluster(workers, folder):
    return LocalCluster(
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        n_workers=workers,
        threads_per_worker=1,
        local_directory=str(folder),
    )


def complaint_about(folder, address, *more):
    return complaint(folder, *COMMAND, "novice", "--cluster", address, *more, run=chaguan_here)


def test_a_cluster_that_loses_a_worker_in_mid_run_gives_the_same_result(tmp_path):
    (tmp_path / "mybot.py").write_text(MY_BOT, encoding="utf-8")
    with loopback_cluster(2, tmp_path) as cluster:
        flags = ("--deals", DEALS, "--json", "--cluster", cluster.scheduler_address)
        finished = chaguan_here(tmp_path, *COMMAND, "mybot:choose", "novice", *flags)
        failed = chaguan_here(tmp_path, *COMMAND, "builtins:id", "novice", *flags)

    assert (tmp_path / "died").exists()
    assert finished.returncode == 0, finished.stderr
    scores = json.loads(finished.stdout)["bots"]
    found = [(score["mean"], score["standard_error"], score["wins"]) for score in scores]
    assert found == figures(run(QUICK_GAME, [first, "novice"], deals=DEALS))
    assert failed.stderr.startswith("builtins:id played")
    assert "The position: ta-gou-ta-doi;" in failed.stderr


def test_a_cluster_with_no_workers_is_not_awaited_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr("chaguan.arena.runners.NO_WORKERS_SECONDS", 0)
    with loopback_cluster(0, tmp_path) as cluster:
        assert "had no workers" in complaint_about(tmp_path, cluster.scheduler_address)


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("chaguan.arena.runners.CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert f"No Dask scheduler answers at {address}" in complaint_about(tmp_path, address)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([""], "not a scheduler's address"),
        (["127.0.0.1"], "not a scheduler's address"),
        (["tcp://127.0.0.1:99999"], "not a scheduler's address"),
        (["tcp://127.0.0.1:8786", "--workers", 2], "cannot go with --cluster"),
        (["tcp://127.0.0.1:8786"], "chaguan[cluster]"),
    ],
)
def test_what_is_refused_before_any_connection(tmp_path, monkeypatch, given, words):
    # With Dask out of reach, none of these can be dialled.
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert words in complaint_about(tmp_path, *given)
