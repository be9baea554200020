"""A SQLite database whose files are deleted, moved or replaced while a server uses it."""

import shutil
import sys
from pathlib import Path

import pytest

from chaguan.server.storage import open_storage
from chaguan.server.storage.backup import back_up
from tests.cli.running import complaint
from tests.server.client import eventually, refused, sit
from tests.storage.databases import SQLiteFile, append, stored_log, why_not_opened, why_refused

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows protects an open file")


@pytest.fixture(autouse=True)
def noticed_by_the_next_move(monkeypatch):
    monkeypatch.setattr("chaguan.server.storage.store.PING_SECONDS", 600)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "chaguan.db"


@pytest.fixture
def backup(path, tmp_path):
    """A backup of the database from when its log was only "old"."""
    with open_storage(str(path)) as storage:
        append(storage, "t", 0, "old")
        back_up(str(path), tmp_path / "backup.db")
    return tmp_path / "backup.db"


def log_in(path):
    assert SQLiteFile(path).sql("PRAGMA integrity_check") == [("ok",)]
    return stored_log(SQLiteFile(path), "t")


def play_on_after(harm, path):
    """One move is acknowledged before the harm, and those after it are refused."""
    with open_storage(str(path)) as storage:
        append(storage, "t", 1, "acknowledged")
        harm()
        for _ in range(2):
            assert why_refused(append, storage, "t", 2, "refused") == "stale"
        assert why_not_opened(str(path)).code == "database.in-use"


@pytest.mark.parametrize(
    "endings", [[""], ["-wal"], [".lock"], ["-wal", "-shm"], ["", "-wal", "-shm", ".lock"]], ids=str
)
def test_a_deleted_file_loses_nothing(path, backup, caplog, endings):
    def delete():
        for ending in endings:
            Path(f"{path}{ending}").unlink()

    play_on_after(delete, path)
    assert f"{path}{endings[0]} was deleted" in caplog.text
    assert log_in(path) == ["old", "acknowledged"]


def test_a_deleted_folder_loses_nothing(path, backup):
    play_on_after(lambda: shutil.rmtree(path.parent), path)
    assert log_in(path) == ["old", "acknowledged"]


@pytest.mark.parametrize("ending", ["", "-wal"])
def test_a_stop_before_the_next_move_loses_nothing(path, backup, ending):
    with open_storage(str(path)) as storage:
        append(storage, "t", 1, "acknowledged")
        Path(f"{path}{ending}").unlink()
    assert log_in(path) == ["old", "acknowledged"]


def test_a_moved_database_is_whole(path, backup, tmp_path):
    play_on_after(lambda: path.rename(tmp_path / "moved.db"), path)
    assert log_in(tmp_path / "moved.db") == ["old", "acknowledged"]


@pytest.mark.parametrize("ending", ["-wal", ".lock"])
def test_a_replaced_wal_or_lock_loses_nothing(path, backup, ending):
    play_on_after(lambda: backup.replace(f"{path}{ending}"), path)
    assert log_in(path) == ["old", "acknowledged"]


def test_a_backup_moved_into_place_is_kept_and_so_is_what_it_replaced(path, backup, caplog):
    play_on_after(lambda: backup.replace(path), path)
    (rescued,) = path.parent.glob("*.rescued")
    assert str(rescued) in caplog.text
    assert (log_in(path), log_in(rescued)) == (["old"], ["old", "acknowledged"])


@pytest.mark.parametrize("deleted", [(), ("-wal", "-shm")])
def test_a_backup_copied_over_the_database_is_left_as_it_is(path, backup, caplog, deleted):
    def restore():
        for ending in deleted:
            Path(f"{path}{ending}").unlink()
        shutil.copy(backup, path)

    play_on_after(restore, path)
    assert f"{path} was overwritten" in caplog.text
    assert path.read_bytes() == backup.read_bytes()
    assert b"acknowledged" in next(path.parent.glob("*.unused")).read_bytes()
    assert log_in(path) == ["old"]


def test_an_emptied_wal_does_not_ruin_the_database(path, backup):
    play_on_after(lambda: Path(f"{path}-wal").write_bytes(b""), path)
    assert log_in(path) == ["old"]


def test_another_programs_upkeep_is_no_harm(own_server):
    me, database = sit(own_server, "shuanglu"), SQLiteFile(own_server.database)
    for statement in ("PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM", "PRAGMA wal_checkpoint"):
        database.sql(statement)
        own_server.database.touch()
        me.act(me.prompt()).raise_for_status()


def test_no_second_server_starts_before_the_first_has_noticed(path, backup, tmp_path):
    with open_storage(str(path)):
        Path(f"{path}.lock").unlink()
        said = complaint(tmp_path, "serve", "--no-browser", "--port=0", "--db", path)
    assert "Another Chaguan server" in said


def test_an_idle_server_saves_a_deleted_database_before_it_is_killed(own_server):
    me = sit(own_server, "shuanglu", seats=["human", "human"])
    own_server.database.unlink()
    eventually(lambda: "was deleted" in own_server.logged())
    opening = own_server.http.post("/api/tables", json={"game": "mahjong"})
    assert "restart" in refused(opening, 424, "server.storage-failed")
    own_server.stop(kill=True)
    own_server.start()
    assert me.table()["status"] == "waiting"
