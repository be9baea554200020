"""After an orderly stop, the database is one whole file, and nothing is logged."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from chaguan.server.process import STOP_SIGNALS, orderly_stop
from chaguan.server.storage import open_storage
from scripts.local_server import CHAGUAN
from tests.club.keeper import start_sheet
from tests.server.client import eventually, sit
from tests.server.wire import Wire, head
from tests.storage.databases import SQLiteFile, append, stored_log

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="sends signals to another process")


def copy_of(database, folder):
    """Copy the one file alone, as somebody would copy it."""
    return SQLiteFile(shutil.copy(database, folder / "copy.db"))


def ended_quietly(server):
    server.process.join(30)
    return (server.process.exitcode, server.logged()) == (0, "")


@on_unix
@pytest.mark.parametrize("number", STOP_SIGNALS, ids=lambda number: number.name)
def test_every_stop_signal_leaves_one_whole_file(own_server, tmp_path, number):
    me = sit(own_server, "shuanglu", seats=["human", "human"])
    start_sheet(own_server, "mahjong").change("add", entry={"winner": 1})
    everything = "SELECT * FROM entries"
    stored = SQLiteFile(own_server.database).sql(everything)
    with me.socket():
        os.kill(own_server.process.pid, number)
        assert ended_quietly(own_server)
    assert {file.name for file in tmp_path.glob("chaguan.db*")} == {"chaguan.db", "chaguan.db.lock"}
    assert copy_of(own_server.database, tmp_path).sql(everything) == stored != []


@on_unix
def test_a_request_in_hand_and_a_second_ctrl_c_make_no_traceback(own_server, tmp_path):
    sit(own_server, "shuanglu")
    with Wire(own_server) as idle, Wire(own_server) as slow:
        slow.offer(head("POST /api/tables", "Content-Length: 100", "Expect: 100-continue"))
        assert b"100 Continue" in slow.recv(100)
        os.kill(own_server.process.pid, signal.SIGINT)
        idle.rest()
        os.kill(own_server.process.pid, signal.SIGINT)
        assert slow.rest() == b""
    assert ended_quietly(own_server)
    assert copy_of(own_server.database, tmp_path).sql("SELECT count(*) FROM tables") == [(1,)]


@on_unix
def test_a_terminal_that_is_closed_makes_no_traceback(tmp_path):
    window, terminal = os.openpty()
    command = [*CHAGUAN, "serve", "--no-browser", "--port=0", "--db", tmp_path / "chaguan.db"]
    with subprocess.Popen(command, stdout=terminal, stderr=subprocess.PIPE) as server:
        os.close(terminal)
        said = b""
        while b"Ctrl" not in said:
            said += os.read(window, 1000)
        os.close(window)
        server.send_signal(signal.SIGHUP)
        assert (server.communicate(timeout=30)[1], server.returncode) == (b"", 0)
    assert not (tmp_path / "chaguan.db-wal").exists()


@on_unix
def test_nohup_is_respected():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with orderly_stop() as handler:
            signal.raise_signal(signal.SIGHUP)
    finally:
        signal.signal(signal.SIGHUP, before)
    assert not handler.was_called


def test_the_file_is_whole_even_if_another_program_has_it_open(sqlite, tmp_path):
    with closing(sqlite3.connect(sqlite.address)) as other:
        with open_storage(sqlite.address) as storage:
            other.execute("SELECT * FROM entries").fetchall()
            append(storage, "t", 0, "a")
        assert stored_log(copy_of(sqlite.address, tmp_path), "t") == ["a"]


BUSY_CHILDREN = """
import functools, sys
from chaguan.server.warmer import BackgroundWarmer
from chaguan.server.worker_process import WorkerProcess
BackgroundWarmer().start("mahjong")
endless = f"open({sys.argv[1]!r}, 'wb').close()\\nwhile True: pass"
WorkerProcess().run(functools.partial(exec, endless))
"""


def test_no_child_outlives_a_kill(tmp_path):
    """One is in the middle of a job, and one is compiling into an empty cache."""
    begun, cache = tmp_path / "begun", tmp_path / "cache"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    with subprocess.Popen([sys.executable, "-c", BUSY_CHILDREN, begun], env=environment) as parent:
        try:
            eventually(lambda: begun.exists() and cache.exists(), seconds=120)
            children = psutil.Process(parent.pid).children(recursive=True)
        finally:
            parent.kill()
    compiled = len(list(cache.rglob("*.nbi")))
    assert len(children) >= 2
    eventually(lambda: not any(map(is_alive, children)))
    assert len(list(cache.rglob("*.nbi"))) <= compiled + 1


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
