"""Who owes whom at the end of a table's match."""

import json
from dataclasses import asdict
from fractions import Fraction
from functools import cache

import pytest

import chaguan
from chaguan.club.season.counting import table_result, tally_of
from chaguan.core.replay import balances_of_match
from chaguan.service.context import Entry
from chaguan.service.tables import debts, entries
from chaguan.service.tables.seats import HUMAN
from chaguan.service.tables.state import Table
from tests.playing import correct_the_rules
from tests.service.tables import answered, dealt, shown

BOT = "regular"
WITH_BOTS = (HUMAN, BOT, HUMAN, HUMAN)
TABLES = [
    ("mahjong", WITH_BOTS, {"deals": 2}),
    ("heaven-nine", WITH_BOTS, {"deals": 3}),
    ("heaven-nine", (HUMAN,) * 4, {"deals": 3}),
    ("ta-gou-ta-doi", (HUMAN, HUMAN, BOT), {"deals": 3}),
    ("shuanglu", (HUMAN, HUMAN), {"tokens": 2, "head_start": 1}),
]


@cache
def played_out(game, kinds, **options):
    """Return the draft of a whole match, and the last state of each deal."""
    draft, endings = dealt(game, kinds, **options), []
    player = chaguan.bot("regular", seed=1)
    while True:
        assert shown(draft.table, 0)["transfers"] is None
        while to_act := draft.table.to_act:
            draft = answered(draft, to_act[0], player.choose(draft.table.match.view(to_act[0])))
        endings.append(draft.table.match.state)
        if draft.table.match.is_over:
            return draft, endings
        draft = draft.then([Entry("dealt", {"seed": f"{draft.table.deals_played + 1}"})])


def net_of(transfers, field, num_seats):
    net = [0] * num_seats
    for transfer in transfers:
        net[transfer["payer"]] -= Fraction(transfer[field])
        net[transfer["payee"]] += Fraction(transfer[field])
    return net


@pytest.mark.parametrize(("game", "kinds", "options"), TABLES)
def test_people_settle_what_they_paid_each_other(game, kinds, options):
    (table, _), endings = played_out(game, kinds, stake="0.1", **options)
    payments = [payment for state in endings for payment in state.payments]
    if game == "shuanglu":
        white, black = table.match.totals
        expected = [white - black, black - white]
    else:
        between = [each for each in payments if BOT not in (kinds[each.payer], kinds[each.payee])]
        expected = net_of(map(asdict, between), "amount", len(kinds))
    transfers = shown(table, None)["transfers"]
    assert any(expected)
    assert net_of(transfers, "amount", len(kinds)) == expected
    assert net_of(transfers, "money", len(kinds)) == [Fraction(each, 10) for each in expected]
    assert list(balances_of_match(table.match, table.people)) == expected

    members = [seat if kind == HUMAN else None for seat, kind in enumerate(kinds)]
    result = table_result("table", table.match, list(map(tally_of, endings)), members, "", at=0)
    assert [each.balance for each in result.players] == [expected[seat] for seat in table.people]


def test_a_table_with_bots_is_settled_after_a_restart_with_no_deal_replayed(monkeypatch):
    (table, log), _ = played_out("heaven-nine", WITH_BOTS, stake="0.1", deals=3)
    monkeypatch.delattr(debts, "payments_of")
    stored = [Entry(kind, json.loads(json.dumps(data))) for kind, data in log]
    assert shown(Table.from_log("id", stored), 0)["transfers"] == shown(table, 0)["transfers"]


def test_a_log_with_no_balances_is_settled_the_same():
    (table, log), _ = played_out("heaven-nine", WITH_BOTS, stake="0.1", deals=3)
    older = [
        Entry(kind, {name: value for name, value in data.items() if name != "balances"})
        for kind, data in log
    ]
    assert older != list(log)
    assert shown(Table.from_log("id", older), 0)["transfers"] == shown(table, 0)["transfers"]


def test_a_deal_that_no_longer_replays_is_settled_by_its_scores(monkeypatch):
    (_, log), _ = played_out("heaven-nine", WITH_BOTS, deals=1)
    outlawed = log[-1].data | {"actions": ["0: play 77"], "scores": [-5, -4, 12, -3]}
    del outlawed["balances"]
    correct_the_rules(monkeypatch, "heaven-nine")
    reopened = Table.from_log("id", [*log[:-1], Entry("finished", outlawed)])
    assert net_of(shown(reopened, 0)["transfers"], "amount", 4) == [-5, 0, 8, -3]


def test_with_no_stake_the_debts_are_in_points():
    (table, _), _ = played_out("heaven-nine", WITH_BOTS, deals=1)
    assert {each["money"] for each in shown(table, 0)["transfers"]} == {None}
    assert "money.in-brief" not in [each["key"] for each in shown(table, 0)["in_brief"]]


def test_a_lone_person_owes_nobody():
    (table, _), _ = played_out("heaven-nine", (HUMAN, BOT, BOT, BOT), stake="5", deals=1)
    assert table.match.totals[0] != 200
    assert shown(table, 0)["transfers"] == []


def test_a_rematch_has_the_stake_and_says_so_before_anybody_sits():
    (table, _), _ = played_out("heaven-nine", WITH_BOTS, stake="0.1", deals=3)
    waiting = shown(entries.new_rematch(table, "next", "invite").table, None)
    assert (waiting["status"], waiting["transfers"]) == ("waiting", None)
    assert waiting["in_brief"][-1]["values"]["stake"] == waiting["options"]["stake"] == "0.1"
