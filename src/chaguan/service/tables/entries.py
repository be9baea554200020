"""Checking what is asked of a table, and making the entries that it adds to the log.

Each function raises a `Refusal` if the change is not allowed. It returns no entries if the change
has been made already, so any request can be sent again.
"""

from collections.abc import Sequence, Set
from typing import NamedTuple

from chaguan.club.room.state import Member
from chaguan.club.season.counting import tally_of
from chaguan.core.chance import fresh_seed
from chaguan.core.deal import TakeBack
from chaguan.core.errors import IllegalAction, Refusal
from chaguan.core.match import Match, all_options, deal_on_the_table
from chaguan.core.record import MAX_TAKE_BACKS, write_deal, write_take_back
from chaguan.core.text import fold
from chaguan.service.context import Entry
from chaguan.service.tables import log_format
from chaguan.service.tables.debts import balances_to_store
from chaguan.service.tables.presence import Absences
from chaguan.service.tables.seats import HUMAN
from chaguan.service.tables.state import Table, Timing
from chaguan.service.tokens import hashed

NEXT = "next"
"""The one action between deals."""
MAX_PACE_CHANGES = 1000


class Draft(NamedTuple):
    """A table as it will be once these entries are stored."""

    table: Table
    entries: tuple[Entry, ...] = ()

    def then(self, entries: Sequence[Entry]) -> "Draft":
        """Return the draft with more entries, and with `finished` after any that end a deal."""
        table = self.table.after(entries)
        if table.deals_played > self.table.deals_played:
            deal = write_deal(table.last_deal) | balances_to_store(table.match, table.people)
            if table.placement is not None:
                deal["tally"] = tally_of(table.match.state)
            finished = Entry("finished", deal)
            table, entries = table.after([finished]), [*entries, finished]
        return Draft(table, (*self.entries, *entries))


class TableSetup(NamedTuple):
    """What a table's host chooses."""

    match: Match
    kinds: Sequence[str]
    timing: Timing
    hints: bool = False

    @property
    def host_seat(self) -> int:
        return self.kinds.index(HUMAN)


def new_table(
    table_id: str, setup: TableSetup, invite: str, rematch_of: str | None = None
) -> Draft:
    """Return a table at which nobody has sat down yet."""
    opening = log_format.Opening(
        game=setup.match.game.name,
        options=all_options(setup.match),
        seats=[log_format.SeatSetup(kind=kind, seed=f"{fresh_seed():x}") for kind in setup.kinds],
        timing=setup.timing._asdict(),
        hints=setup.hints,
        invite_hash=hashed(invite),
        rematch_of=rematch_of,
    )
    log = (Entry("opened", opening),)
    return Draft(Table.from_log(table_id, log), log)


def new_rematch(table: Table, table_id: str, invite: str) -> Draft:
    """Return a new table with this one's game, options, bots and timing, and free human seats."""
    match = Match(table.match.game, **table.match.options)
    kinds = [seat.kind for seat in table.seats]
    setup = TableSetup(match, kinds, table.timing, table.hints_agreed)
    return new_table(table_id, setup, invite, rematch_of=table.id)


def free_seat(table: Table, wanted: int | None = None) -> int:
    """Return the seat that is wanted if it is free, or else the first that is."""
    check_not_put_away(table)
    free = table.free_seats
    if not free:
        raise Refusal("server.table-full")
    return wanted if wanted in free else free[0]


def seat_person(
    table: Table, seat: int, name: str | None, token: str, before: int | None = None
) -> list[Entry]:
    """Give a free seat to a person. `before` is their seat at the table before a rematch."""
    return _fill_seat(table, seated(seat, name, token, before))


def seated(seat: int, name: str | None, token: str, before: int | None = None) -> Entry:
    """Return the entry that seats a person, without the deal that a full table would get."""
    return Entry(
        "seated", log_format.Seated(seat=seat, name=name, token_hash=hashed(token), before=before)
    )


def seat_member(
    table: Table, seat: int, member: Member, at: float, before: int | None = None
) -> list[Entry]:
    """Give a free seat to a member of the table's room."""
    sat = log_format.MemberSeated(
        seat=seat, member=member.id, link=member.link, at=at, before=before
    )
    return _fill_seat(table, Entry("member-seated", sat))


def seat_bot(table: Table, seat: int, level: str) -> list[Entry]:
    if table.seats[seat].kind == level:
        return []
    check_not_put_away(table)
    if not table.seats[seat].is_free:
        raise Refusal("server.seat-taken")
    return _fill_seat(table, Entry("bot-seated", log_format.BotSeated(seat=seat, level=level)))


def vacate(table: Table, caller: int, seat: int, away: Set[int] = frozenset()) -> list[Entry]:
    """Free a guest's seat before play starts. Only that guest or the host may.

    A room's table is everybody's. Its host may stand up too, and anybody may free an absent seat.
    """
    is_own_or_hosts = caller in (seat, table.host)
    if table.placement is None:
        is_allowed = is_own_or_hosts and seat != table.host
    else:
        is_allowed = is_own_or_hosts or seat in away or seat not in table.people
    if not is_allowed:
        raise Refusal("server.cannot-vacate")
    check_not_put_away(table)
    if table.status != "waiting":
        raise Refusal("server.play-has-begun")
    return [vacated(seat)] if seat in table.people else []


def vacated(seat: int) -> Entry:
    return Entry("vacated", {"seat": seat})


def check_not_put_away(table: Table) -> None:
    if table.is_put_away:
        raise Refusal("room.table-put-away")


def set_pace(table: Table, pace: str) -> list[Entry]:
    if pace == table.timing.pace:
        return []
    if table.pace_changes >= MAX_PACE_CHANGES:
        raise Refusal("server.pace-limit", limit=MAX_PACE_CHANGES)
    return [Entry("paced", {"pace": pace})]


def note_absences(table: Table, absences: Absences) -> list[Entry]:
    """Store who is away, for a restart. Only friends wait for each other, and so need this."""
    if absences == table.absences or not table.is_for_friends or table.status == "over":
        return []
    away, stood_in = map(sorted, absences)
    return [Entry("absences", log_format.Absent(away=away, stood_in=stood_in))]


def answer(table: Table, seat: int, prompt_id: int, text: str) -> list[Entry]:
    """Answer a seat's open prompt with an action as it was typed."""
    typed = fold(text)
    if typed in table.seats[seat].answer_to(prompt_id):
        return []
    if prompt_id != table.seats[seat].prompt_id or seat not in (*table.to_act, *table.not_ready):
        check_not_put_away(table)
        raise Refusal("server.stale-prompt")
    action = read_action(table, seat, text)
    played = log_format.Played(seat=seat, action=action)
    if action == NEXT:
        return [Entry("ready", played)]

    if typed != action:
        played["typed"] = typed
    # If play went on early, it would show that all three had had something to answer.
    is_last = table.has_claim_window_open and table.to_act == (seat,)
    return [Entry("held" if is_last and table.is_for_friends else "played", played)]


def read_action(table: Table, seat: int, text: str) -> str:
    """Return the legal action that the text means now, or raise IllegalAction saying why not."""
    if seat in table.not_ready:
        if fold(text) != NEXT:
            raise IllegalAction("server.between-deals")
        return NEXT
    if seat not in table.to_act:
        raise IllegalAction("match-over" if table.status == "over" else "not-your-turn")
    return table.match.state.read_action(seat, text).text


def deal_next(table: Table) -> list[Entry]:
    """Start the next deal, and spend the prompts of those who were not waited for."""
    rest = [Entry("ready", log_format.Played(seat=seat, action=NEXT)) for seat in table.not_ready]
    return [*rest, _dealt()]


def take_back_on_offer(table: Table, seat: int | None) -> int | None:
    """Return the prompt whose answer the seat may take back now, if there is one."""
    if seat is None or _why_no_take_back(table, seat) or table.is_put_away:
        return None
    return table.seats[seat].choices[-1].prompt_id


def take_back(table: Table, seat: int, prompt_id: int) -> list[Entry]:
    """Undo the seat's latest choice, which answered that prompt, and every move since."""
    if prompt_id in table.seats[seat].taken_back:
        return []
    check_not_put_away(table)
    if refusal := _why_no_take_back(table, seat):
        raise refusal
    choice = table.seats[seat].choices[-1]
    if prompt_id != choice.prompt_id:
        raise Refusal("server.take-back-stale")
    moves = deal_on_the_table(table.match).moves[choice.after :]
    undone = write_take_back(TakeBack(seat, choice.after, moves))["undone"]
    # Only open prompts are withdrawn. So the seat's next id is the same whether or not its forced
    # pass had been answered, and says nothing of who else was still thinking.
    withdrawn = list(table.match.state.to_act)
    data = log_format.TakenBack(
        seat=seat, after=choice.after, undone=undone, prompt=prompt_id, withdrawn=withdrawn
    )
    return [Entry("taken-back", data)]


def _why_no_take_back(table: Table, seat: int) -> Refusal | None:
    """Return the reason why the seat can take nothing back. None depends on anything hidden."""
    if table.is_for_friends:
        return Refusal("server.take-back-other-human")
    deal = deal_on_the_table(table.match)
    if table.match.state.is_over or deal.outdated:
        return Refusal("server.take-back-deal-over")
    if not table.seats[seat].choices:
        return Refusal("server.take-back-nothing")
    if len(deal.take_backs) >= MAX_TAKE_BACKS:
        return Refusal("server.take-back-limit", limit=MAX_TAKE_BACKS)
    return None


def _fill_seat(table: Table, seating: Entry) -> list[Entry]:
    """Add the first deal to an entry that fills the last free seat."""
    return [seating] if len(table.free_seats) > 1 else [seating, _dealt()]


def _dealt() -> Entry:
    return Entry("dealt", {"seed": f"{fresh_seed():x}"})
