"""`chaguan backup`, and the checked copies that it makes."""

import asyncio
import errno
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import pytest

import chaguan
from chaguan.server.storage import open_storage
from chaguan.server.storage.backup import back_up, read_only_uri
from scripts.local_server import LocalServer
from tests.cli.running import chaguan as run
from tests.cli.running import complaint
from tests.server.client import Client, sit
from tests.storage.databases import SQLiteFile, append, moves, stored_log


@pytest.fixture
def source(sqlite):
    with open_storage(sqlite.address) as storage:
        append(storage, "t", 0, "a", "b" * 50_000)
    return sqlite.address


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def why_not_copied(source, target):
    with pytest.raises(chaguan.InvalidInput) as refused:
        back_up(str(source), target)
    return refused.value.code


def test_a_backup_taken_during_play_is_restored_and_played_on(own_server, folder):
    me = sit(own_server, "heaven-nine", options={"deals": 1000})
    me.act(me.play_deal()).raise_for_status()
    first_deal = me.get("/record").json()["deals"][0]
    with ThreadPoolExecutor(1) as thread:
        copying = thread.submit(run, folder, "backup", "chaguan.db", "--db", own_server.database)
        while not copying.done():
            me.act(me.prompt()).raise_for_status()
    assert "Copied 1 table, sheet or tournament to chaguan.db" in copying.result().stdout
    (copy,) = folder.iterdir()
    assert sys.platform == "win32" or copy.stat().st_mode & 0o777 == 0o600

    with LocalServer(folder) as restored:
        me = Client(restored, me.table()["id"], me.token)
        me.act(me.play_deal()).raise_for_status()
        me.play_deal()
        deals = chaguan.replay(me.get("/record").json()).to_record()["deals"]
    assert deals[0] == first_deal
    assert len(deals) >= 3


def test_a_copy_has_whole_appends_and_all_that_were_acknowledged(sqlite, folder):
    async def story(storage):
        length = 0

        async def write():
            nonlocal length
            while True:
                await storage.append("t", length, moves(*"abcdefg"))
                length += 7

        writing = asyncio.create_task(write())
        for number in range(10):
            await asyncio.sleep(0.005)
            copy, acknowledged = SQLiteFile(folder / f"{number}.db"), length
            await asyncio.to_thread(back_up, sqlite.address, Path(copy.address))
            ((count,),) = copy.sql("SELECT count(*) FROM entries")
            assert count >= acknowledged
            assert count % 7 == 0
        writing.cancel()
        assert copy.sql("PRAGMA journal_mode") == [("delete",)]
        assert count > 0

    with open_storage(sqlite.address) as storage:
        asyncio.run(story(storage))


def test_nothing_is_overwritten(source, folder):
    (folder / "taken").write_text("mine", encoding="utf-8")
    (folder / "link").symlink_to(folder / "nowhere")
    for target in (folder / "taken", folder / "link", folder, Path(source)):
        assert why_not_copied(source, target) == "database.backup-exists"
    assert (folder / "taken").read_text(encoding="utf-8") == "mine"


def test_a_name_that_is_taken_during_the_copy_is_left_alone(source, folder, monkeypatch):
    (folder / "taken").write_text("mine", encoding="utf-8")
    monkeypatch.setattr("os.path.lexists", lambda path: False)
    assert why_not_copied(source, folder / "taken") == "database.backup-failed"
    assert [file.read_text(encoding="utf-8") for file in folder.iterdir()] == ["mine"]


def test_a_disk_without_hard_links_takes_a_backup(source, folder, monkeypatch):
    def not_here(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(Path, "hardlink_to", not_here)
    back_up(source, folder / "茶 #1?.db")
    assert stored_log(SQLiteFile(folder / "茶 #1?.db"), "t")[0] == "a"


def test_a_bad_source_leaves_no_file(source, folder, tmp_path):
    foreign = SQLiteFile(tmp_path / "recipes.db")
    foreign.sql("CREATE TABLE recipes (tea TEXT)")
    (tmp_path / "notes.txt").write_text("Buy more tea. " * 100, encoding="utf-8")
    # The last pages hold the long entry, which a copy page by page would not notice was spoilt.
    sound = Path(source).read_bytes()
    Path(source).write_bytes(sound[:-8192] + b"\xff" * 8192)
    sources = {
        tmp_path / "missing.db": "database.missing",
        foreign.address: "database.foreign",
        tmp_path / "notes.txt": "database.backup-failed",
        source: "database.backup-failed",
    }
    for path, code in sources.items():
        assert why_not_copied(path, folder / "copy.db") == code
        assert list(folder.iterdir()) == []
    assert not (tmp_path / "missing.db").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_a_copy_that_does_not_fit_leaves_no_file(source, folder):
    limited = (
        "import resource; from chaguan.cli import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)); main()"
    )
    command = (sys.executable, "-B", "-c", limited)
    finished = run(folder, "backup", "copy.db", "--db", source, command=command)
    assert finished.returncode == 1
    assert "No backup was made" in finished.stderr
    assert list(folder.iterdir()) == []


def test_postgres_is_sent_to_pg_dump(folder):
    said = complaint(folder, "backup", "copy.db", "--db", "postgresql://mei:jasmine@localhost/tea")
    assert "pg_dump" in said
    assert "jasmine" not in said


# The copy is made, and the process then waits to be stopped before it has renamed it.
STALLED_BACKUP = """
import sys
from chaguan.cli import main
from chaguan.server.storage import backup
backup.rename_without_replacing = lambda *paths: print(flush=True) or sys.stdin.read()
main()
"""


@contextmanager
def stalled_backup(source, target):
    command = [sys.executable, "-c", STALLED_BACKUP, "backup", target, "--db", source]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield process
        process.wait(30)


def test_a_killed_copy_is_cleared_away_and_a_running_one_is_not(source, folder, tmp_path):
    (folder / ".chaguan-notes").mkdir()
    (folder / ".chaguan-notes" / "mine").touch()
    with stalled_backup(source, folder / "first.db") as first:
        back_up(source, folder / "second.db")
        (copy,) = folder.glob(".chaguan-*/copy")
        first.kill()
    # The copy before a migration is made in the same way, beside the database.
    shutil.copytree(copy.parent, tmp_path / copy.parent.name)

    back_up(source, folder / "third.db")
    assert {file.name for file in folder.iterdir()} == {".chaguan-notes", "second.db", "third.db"}
    assert stored_log(SQLiteFile(source), "t")
    assert list(tmp_path.glob(".chaguan-*")) == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal to another process")
def test_a_backup_that_is_stopped_leaves_no_file(source, folder):
    with stalled_backup(source, folder / "copy.db") as process:
        process.terminate()
    assert list(folder.iterdir()) == []


def test_a_copy_is_synced_through_the_drives_cache(source, folder, monkeypatch):
    connect, statements = sqlite3.connect, []

    def traced(*arguments, **settings):
        connection = connect(*arguments, **settings)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    back_up(source, folder / "copy.db")
    assert "PRAGMA fullfsync = ON" in statements


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\tea room\chaguan.db", "file:////nas/tea%20room/chaguan.db?mode=ro"),
        (r"C:\Users\陳\#1.db", "file:///C:/Users/%E9%99%B3/%231.db?mode=ro"),
    ],
)
def test_a_windows_path_is_given_to_sqlite_with_no_host(path, uri):
    assert read_only_uri(PureWindowsPath(path)) == uri
