"""PostgreSQL going away at the worst moments. What is refused has not been played."""

import asyncio
from contextlib import ExitStack, closing

import pytest

from chaguan.server.storage import open_storage
from tests.server.client import eventually
from tests.storage.databases import (
    append,
    log_of,
    moves,
    receipt_for,
    receipt_of,
    stored_log,
    why_not_opened,
    why_refused,
)
from tests.storage.relay import Relay

# An append with a receipt ends in a COMMIT. One without is a single INSERT, which commits itself.
COMMITS = [(b"COMMIT", receipt_for("t")), (b"INSERT", None)]


@pytest.fixture
def relay(cluster):
    with closing(Relay(cluster.port)) as relay:
        yield relay


@pytest.fixture
def through_relay(postgres, cluster, relay):
    """A function that opens a store in which table `t` has one move."""

    def opened():
        address = postgres.address.replace(f":{cluster.port}/", f":{relay.port}/")
        # The relay must be able to read what passes.
        storage = held.enter_context(open_storage(f"{address}?sslmode=disable"))
        append(storage, "t", 0, "a")
        return storage

    with ExitStack() as held:
        yield opened


def count_entries(postgres):
    return postgres.sql("SELECT count(*) FROM entries")[0][0]


def test_a_dropped_idle_connection_costs_nobody_a_refusal(postgres, caplog):
    with open_storage(postgres.address) as storage:
        append(storage, "t", 0, "a")
        postgres.end_sessions()
        append(storage, "t", 1, "b")
        postgres.end_sessions()
        assert log_of(storage, "t") == ["a", "b"]
        assert why_not_opened(postgres.address).code == "database.in-use"
    assert caplog.text == ""


def test_a_crash_loses_no_commit_and_play_goes_on_after_it(postgres, cluster, caplog):
    assert postgres.sql("SHOW synchronous_commit") == [("off",)]
    with open_storage(postgres.address) as storage:
        append(storage, "t", 0, "a")
        append(storage, "t", 1, "b")
        cluster.stop(crash=True)
        try:
            for _ in range(10):
                assert why_refused(append, storage, "t", 2, "refused") == "unreachable"
                assert why_refused(log_of, storage, "t") == "unreachable"
        finally:
            cluster.start()
        append(storage, "t", 2, "c")
        assert log_of(storage, "t") == ["a", "b", "c"]
    assert [record.levelname for record in caplog.records] == ["ERROR", "WARNING"]
    assert cluster.password not in caplog.text


@pytest.mark.parametrize(("words", "receipt"), COMMITS)
def test_a_commit_whose_reply_is_lost_is_stored_once(through_relay, relay, words, receipt):
    storage = through_relay()
    relay.drop_reply_to(words)
    append(storage, "t", 1, "b", receipt=receipt)
    assert relay.faults_struck == 1
    assert (log_of(storage, "t"), receipt_of(storage, "t")) == (["a", "b"], receipt)


@pytest.mark.parametrize(("words", "receipt"), COMMITS)
def test_a_commit_that_was_refused_is_taken_out(through_relay, relay, postgres, words, receipt):
    storage = through_relay()
    relay.drop_reply_to(words, then_go_down=True)
    assert why_refused(append, storage, "t", 1, "b", "c", receipt=receipt) == "unreachable"
    assert count_entries(postgres) == 3
    relay.is_down = False
    assert (log_of(storage, "t"), receipt_of(storage, "t")) == (["a"], None)
    append(storage, "t", 1, "z", receipt=receipt)
    assert log_of(storage, "t") == ["a", "z"]


def test_a_refused_table_is_taken_out_with_nobody_asking(
    through_relay, relay, postgres, monkeypatch
):
    monkeypatch.setattr("chaguan.server.storage.store.PING_SECONDS", 0.05)
    storage = through_relay()
    relay.drop_reply_to(b"COMMIT", then_go_down=True)
    why_refused(append, storage, "u", 0, "a", receipt=receipt_for("u"))
    assert len(postgres.sql("SELECT id FROM tables")) == 2
    relay.is_down = False
    eventually(lambda: postgres.sql("SELECT id FROM tables") == [("t",)])


def test_a_bad_append_that_is_cut_off_takes_out_no_good_one(through_relay, relay):
    storage = through_relay()
    append(storage, "t", 1, "b")
    relay.drop_reply_to(b"INSERT", then_go_down=True)
    why_refused(append, storage, "t", 1, "b")
    relay.is_down = False
    assert log_of(storage, "t") == ["a", "b"]


def test_a_hung_connection_times_out_and_cannot_commit_later(through_relay, relay, monkeypatch):
    monkeypatch.setattr("chaguan.server.storage.postgres.ANSWER_SECONDS", 1.5)
    monkeypatch.setattr("chaguan.server.storage.postgres.CONNECT_SECONDS", 2)
    storage = through_relay()
    relay.withhold(b"COMMIT")
    relay.is_frozen = True
    receipt = receipt_for("t")
    assert why_refused(append, storage, "t", 1, "b", receipt=receipt) == "unreachable"
    relay.is_frozen = False
    assert log_of(storage, "t") == ["a"]
    relay.deliver_late()
    assert log_of(storage, "t") == ["a"]


def test_those_who_wait_for_a_lost_database_are_refused_together(spy, through_relay, relay):
    storage = through_relay()

    async def story():
        async with spy.holding(storage.append("t", 1, moves("b"))) as appending:
            relay.drop_reply_to(b"INSERT", then_go_down=True)
            reads = [asyncio.create_task(storage.entries("t")) for _ in range(20)]
        return await asyncio.gather(appending, *reads, return_exceptions=True)

    assert {refusal.values["cause"] for refusal in asyncio.run(story())} == {"unreachable"}
    assert relay.connections < 10


@pytest.mark.parametrize("is_still_there", [True, False])
def test_after_another_server_this_one_never_writes_or_deletes(
    through_relay, relay, postgres, caplog, is_still_there
):
    storage = through_relay()
    relay.drop_reply_to(b"INSERT", then_go_down=True)
    why_refused(append, storage, "t", 1, "in doubt")
    with ExitStack() as held:
        other = held.enter_context(open_storage(postgres.address))
        append(other, "t", 2, "built on it")
        if not is_still_there:
            held.close()
        before = postgres.contents()
        relay.is_down = False
        assert why_refused(append, storage, "u", 0, "a") == "stale"
        assert why_refused(log_of, storage, "t") == "stale"
        assert postgres.contents() == before
    assert stored_log(postgres, "t") == ["a", "in doubt", "built on it"]
    assert caplog.text.count("another server") == 1


def test_a_database_that_comes_back_older_is_not_written_to(postgres):
    with open_storage(postgres.address) as storage:
        append(storage, "t", 0, "a")
        append(storage, "t", 1, "b")
        postgres.sql("DELETE FROM entries WHERE number = 1")
        postgres.end_sessions()
        assert why_refused(append, storage, "t", 2, "c") == "stale"
        assert stored_log(postgres, "t") == ["a"]
