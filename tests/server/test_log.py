"""A table as the sum of its log, with no server round it."""

from chaguan.games import open_match
from chaguan.server.storage import Entry
from chaguan.server.table import Table, opening
from tests.playing import correct_the_rules


def log_of_a_new_table(game, seed):
    log = [opening(open_match(game, {}), ["human"] * 4, "instant", "invite")]
    for seat in range(4):
        log += Table.from_log("id", log).seating(None, f"token {seat}")
    return [*log[:-1], Entry("dealt", {"seed": f"{seed:x}"})]


def answer(table, seat):
    """The entries for the seat's last action, which is a discard or a pass."""
    action = table.match.state.legal_actions(seat)[-1]
    return table.answering(seat, table.seats[seat].prompt_id, action.text)


def test_nobody_is_shown_a_forced_pass_while_another_seat_thinks():
    table = Table.from_log("id", log_of_a_new_table("mahjong", seed=1))
    checked = 0
    while table.to_act:
        seat = min(table.to_act, key=lambda seat: not table.must_pass(seat))
        after = table.after(answer(table, seat))
        if table.must_pass(seat) and len(table.to_act) > 1:
            for watcher in (None, *range(4)):
                assert after.shown_to(watcher) == table.shown_to(watcher)
            checked += 1
        else:
            assert after.shown_to(seat)["view"] == after.match.view(seat).to_json()
        table = after
    assert checked > 100


def test_a_finished_deal_outlasts_a_correction_to_the_rules(monkeypatch):
    log = log_of_a_new_table("heaven-nine", seed=1)
    while (table := Table.from_log("id", log)).to_act:
        log += answer(table, table.to_act[0])
    outlawed = log[-1].data | {"actions": ["0: play 77"]}
    correct_the_rules(monkeypatch, "heaven-nine")

    reopened = Table.from_log("id", [*log[:-1], Entry("finished", outlawed)])
    assert reopened.match.totals == table.match.totals
    assert reopened.record()["deals"] == [outlawed | {"outdated": True}]
    assert reopened.shown_to(0)["prompt"]["actions"] == ["next"]
    assert reopened.after(reopened.dealing_next()).shown_to(0)["view"]["match"]["deal"] == 2
