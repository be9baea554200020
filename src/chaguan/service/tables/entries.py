"""What is asked of a table, checked, as the entries that it would add to the log."""

from collections.abc import Sequence
from typing import NamedTuple

from chaguan.core.chance import fresh_seed
from chaguan.core.errors import IllegalAction, Refusal
from chaguan.core.match import Match, all_options, finished_deals
from chaguan.core.record import write_deal
from chaguan.core.text import fold
from chaguan.server.storage import Entry
from chaguan.service.tables.presence import Absences
from chaguan.service.tables.state import Table
from chaguan.service.tables.timing import Timing
from chaguan.service.tokens import hashed

NEXT = "next"
MAX_PACE_CHANGES = 1000


class Draft(NamedTuple):
    """A table as it will be once these entries are stored."""

    table: Table
    entries: tuple[Entry, ...] = ()

    def then(self, entries: Sequence[Entry]) -> "Draft":
        table = self.table.after(entries)
        if table.deals_played > self.table.deals_played:
            finished = Entry("finished", write_deal(finished_deals(table.match)[-1]))
            table, entries = table.after([finished]), [*entries, finished]
        return Draft(table, (*self.entries, *entries))


class TableSetup(NamedTuple):
    """What a table's host chooses."""

    match: Match
    kinds: Sequence[str]
    timing: Timing
    hints: bool = False


def new_table(table_id: str, plan: TableSetup, invite: str, rematch_of: str | None = None) -> Draft:
    match, kinds, timing, hints = plan
    opened = Entry(
        "opened",
        {
            "game": match.game.name,
            "options": all_options(match),
            "seats": [{"kind": kind, "seed": f"{fresh_seed():x}"} for kind in kinds],
            "timing": timing._asdict(),
            "hints": hints,
            "invite_hash": hashed(invite),
            "rematch_of": rematch_of,
        },
    )
    return Draft(Table.from_log(table_id, [opened]), (opened,))


def same_again(table: Table, table_id: str, invite: str) -> Draft:
    """A new table with this one's game, options, bots and clocks, and its people's seats free."""
    match = Match(table.match.game, **table.match.options)
    kinds = [seat.kind for seat in table.seats]
    plan = TableSetup(match, kinds, table.timing, table.hints_agreed)
    return new_table(table_id, plan, invite, rematch_of=table.id)


def free_seat(table: Table, wanted: int | None = None) -> int:
    """The seat that is wanted if it is free, or else the first that is."""
    free = table.free_seats
    if not free:
        raise Refusal("server.table-full")
    return wanted if wanted in free else free[0]


def seating(
    table: Table, seat: int, name: str | None, token: str, before: int | None = None
) -> list[Entry]:
    return _filling(table, seated(seat, name, token, before))


def seated(seat: int, name: str | None, token: str, before: int | None = None) -> Entry:
    """`before` is the player's seat at the table of which this is the rematch."""
    player = {"name": name, "token_hash": hashed(token), "before": before}
    return Entry("seated", {"seat": seat, **player})


def seating_a_bot(table: Table, seat: int, level: str) -> list[Entry]:
    if table.seats[seat].kind == level:
        return []
    if not table.seats[seat].is_free:
        raise Refusal("server.seat-taken")
    return _filling(table, Entry("bot-seated", {"seat": seat, "level": level}))


def vacating(table: Table, caller: int, seat: int) -> list[Entry]:
    if seat == table.host or caller not in (seat, table.host):
        raise Refusal("server.cannot-vacate")
    if table.status != "waiting":
        raise Refusal("server.play-has-begun")
    return [Entry("vacated", {"seat": seat})] if seat in table.people else []


def pacing(table: Table, pace: str) -> list[Entry]:
    if pace == table.timing.pace:
        return []
    if table.pace_changes >= MAX_PACE_CHANGES:
        raise Refusal("server.pace-limit", limit=MAX_PACE_CHANGES)
    return [Entry("paced", {"pace": pace})]


def noting_absences(table: Table, absences: Absences) -> list[Entry]:
    """Only friends wait for each other, so no other table needs them after a restart."""
    if absences == table.absences or not table.is_for_friends or table.status == "over":
        return []
    away, stood_in = map(sorted, absences)
    return [Entry("absences", {"away": away, "stood_in": stood_in})]


def answering(table: Table, seat: int, prompt_id: int, text: str) -> list[Entry]:
    """An answer that is sent again needs no entries."""
    if fold(text) in table.seats[seat].answer_to(prompt_id):
        return []
    if prompt_id != table.seats[seat].prompt_id or seat not in (*table.to_act, *table.not_ready):
        raise Refusal("server.stale-prompt")
    action = read_action(table, seat, text)
    if action == NEXT:
        return [Entry("ready", {"seat": seat, "action": NEXT})]

    typed = {} if fold(text) == action else {"typed": fold(text)}
    # If play went on early, it would show that all three had had something to answer.
    is_last = table.has_claim_window_open and table.to_act == (seat,)
    kind = "held" if is_last and table.is_for_friends else "played"
    return [Entry(kind, {"seat": seat, "action": action} | typed)]


def dealing_next(table: Table) -> list[Entry]:
    """These also spend the prompts of those who were not waited for."""
    rest = [Entry("ready", {"seat": seat, "action": NEXT}) for seat in table.not_ready]
    return [*rest, _dealt()]


def read_action(table: Table, seat: int, text: str) -> str:
    """The legal action that the text means now, or IllegalAction saying why there is none."""
    if seat in table.not_ready:
        if fold(text) != NEXT:
            raise IllegalAction("server.between-deals")
        return NEXT
    if seat not in table.to_act:
        raise IllegalAction("match-over" if table.status == "over" else "not-your-turn")
    return table.match.state.read_action(seat, text).text


def _filling(table: Table, taken: Entry) -> list[Entry]:
    """Play starts when the last free seat is taken."""
    return [taken] if len(table.free_seats) > 1 else [taken, _dealt()]


def _dealt() -> Entry:
    return Entry("dealt", {"seed": f"{fresh_seed():x}"})
