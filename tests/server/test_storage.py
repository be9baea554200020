import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

import chaguan
from chaguan.core.errors import Refusal
from chaguan.games import PACKAGES, open_match
from chaguan.server import database, live, teahouse
from chaguan.server.database import open_database
from chaguan.server.schema import METADATA
from chaguan.server.storage import Storage
from chaguan.server.teahouse import Attempt, Teahouse
from tests.server.client import refused, sit


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def test_every_match_goes_on_after_the_server_is_killed(own_server):
    players = [sit(own_server, game) for game in PACKAGES]
    for me in players:
        me.act(me.play_deal()).raise_for_status()
    spent = [me.decision() for me in players]
    for me, prompt in zip(players, spent, strict=True):
        me.act(prompt).raise_for_status()
        me.prompt()
    before = [(me.table(), me.get("/record").json()) for me in players]

    own_server.stop(kill=True)
    own_server.start()
    assert [(me.table(), me.get("/record").json()) for me in players] == before
    for me, prompt, (table, _) in zip(players, spent, before, strict=True):
        assert me.act(prompt).json() == table
        me.play_deal()
        assert len(chaguan.replay(me.get("/record").json()).to_record()["deals"]) >= 2


def test_bots_take_up_their_turn_after_a_restart(own_server):
    me = sit(own_server, "shuanglu", options={"first": "black"}, pace="normal")
    own_server.stop(kill=True)
    own_server.start()
    assert me.prompt()["id"] == 1


def test_no_secret_is_stored_or_logged(own_server):
    key = "a key of the caller's"
    body = {"game": "shuanglu"}
    opened = own_server.http.post("/api/tables", json=body, headers={"Idempotency-Key": key}).json()
    stored = b"".join(file.read_bytes() for file in own_server.database.parent.iterdir())
    assert opened["id"].encode() in stored
    for secret in (opened["token"], opened["invite"], key):
        assert secret.encode() not in stored


def test_a_damaged_table_does_not_stop_the_others(own_server):
    damaged, sound = sit(own_server, "heaven-nine"), sit(own_server, "heaven-nine")
    table_id = damaged.table()["id"]
    own_server.stop()
    change = "UPDATE entries SET data = '{' WHERE table_id = ? AND kind = 'dealt'"
    run_sql(own_server.database, change, table_id)
    own_server.start()
    refused(damaged.get(), 409, "server.table-damaged")
    assert sound.play_deal()["actions"] == ["next"]


def test_the_migrations_make_the_schema_with_its_settings(tmp_path):
    with open_database(tmp_path / "new" / "tea.db") as engine, engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    op.execute("CREATE TABLE later (id INTEGER)")
    op.execute("{then}")
"""


def test_a_migration_is_backed_up_and_all_or_nothing(tmp_path, monkeypatch):
    path = tmp_path / "tea.db"
    with open_database(path):
        pass
    ((head,),) = run_sql(path, "SELECT * FROM alembic_version")
    later_tables = "SELECT name FROM sqlite_master WHERE name = 'later'"
    monkeypatch.setattr(
        database, "MIGRATIONS", shutil.copytree(database.MIGRATIONS, tmp_path / "m")
    )
    script = tmp_path / "m" / "versions" / "next.py"

    script.write_text(NEXT_MIGRATION.format(head=head, then="SELECT * FROM nowhere"))
    with pytest.raises(chaguan.InvalidInput, match="nowhere"), open_database(path):
        pass
    assert run_sql(path, later_tables) == []

    script.write_text(NEXT_MIGRATION.format(head=head, then="SELECT 1"))
    with open_database(path):
        pass
    assert run_sql(path, later_tables) == [("later",)]
    assert run_sql(f"{path}.{head}.backup", "SELECT * FROM alembic_version") == [(head,)]


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("CREATE TABLE alembic_version AS SELECT 'from the future' AS version_num", "newer"),
        ("CREATE TABLE recipes (tea TEXT)", "another program"),
    ],
)
def test_a_strange_database_is_refused_untouched(tmp_path, statement, named):
    path = tmp_path / "tea.db"
    run_sql(path, statement)
    before = path.read_bytes()
    with pytest.raises(chaguan.InvalidInput, match=named), open_database(path):
        pass
    assert path.read_bytes() == before


def in_a_teahouse(tmp_path, story):
    async def tell(engine):
        storage = Storage(engine)
        house = Teahouse(storage)

        async def open_table(game, kinds, **options):
            match, attempt = open_match(game, options), Attempt(None, "")
            seated = await house.open_table(match, kinds, "instant", None, attempt)
            return await house.find(seated.table_id), seated.keys

        try:
            async with asyncio.timeout(20):
                await story(house, open_table, engine)
        finally:
            await house.close()
            storage.close()

    with open_database(tmp_path / "tea.db") as engine:
        asyncio.run(tell(engine))


def test_an_action_that_cannot_be_stored_changes_nothing(tmp_path):
    async def story(house, open_table, engine):
        table, _ = await open_table("shuanglu", ["human", "random"], first="white")
        before = table.table.shown_to(0)
        action = before["prompt"]["actions"][0]
        engine.raw_connection().execute("PRAGMA query_only = ON")
        with pytest.raises(Refusal, match="nothing was changed"):
            await table.answer(0, 1, action)
        assert table.table.shown_to(0) == before
        engine.raw_connection().execute("PRAGMA query_only = OFF")
        await table.answer(0, 1, action)
        assert table.table.shown_to(0) != before

    in_a_teahouse(tmp_path, story)


def test_the_next_deal_does_not_wait_for_somebody_who_has_left(tmp_path, monkeypatch):
    async def story(house, open_table, engine):
        table, keys = await open_table("ta-gou-ta-doi", ["human", "human"], players=2)
        await house.join(table, keys.invite, None, Attempt(None, ""))
        while table.table.to_act:
            (seat,) = table.table.to_act
            prompt = table.table.shown_to(seat)["prompt"]
            await table.answer(seat, prompt["id"], prompt["actions"][-1])
        prompts = [table.table.shown_to(seat)["prompt"]["id"] for seat in (0, 1)]

        monkeypatch.setattr(live, "PRESENT_SECONDS", 0)
        with table.watching(1):
            await table.answer(0, prompts[0], "next")
            assert table.table.not_ready == [1]
        with table.watching(None) as changed:
            await changed.wait()
        dealt = table.table
        assert dealt.to_act
        await table.answer(1, prompts[1], "next")
        assert table.table is dealt

    in_a_teahouse(tmp_path, story)


def test_an_idle_table_leaves_memory_and_comes_back_the_same(tmp_path, monkeypatch):
    async def story(house, open_table, engine):
        idle, _ = await open_table("shuanglu", ["human", "random"], first="white")
        monkeypatch.setattr(teahouse, "IDLE_SECONDS", -1)
        await open_table("shuanglu", ["human", "random"])
        reloaded = await house.find(idle.table.id)
        assert reloaded is not idle
        assert reloaded.table == idle.table

    in_a_teahouse(tmp_path, story)
