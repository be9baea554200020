"""A table as a value: what its log of entries adds up to. Nothing here waits or writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from chaguan.core.action import PASS
from chaguan.core.deal import Deal, Luck, Move
from chaguan.core.errors import Refusal
from chaguan.core.frozen import FrozenDict, put, replace
from chaguan.core.match import (
    Match,
    deal_on_the_table,
    finished_deals,
    is_between_deals,
    redealt,
    with_deal,
    with_take_back,
)
from chaguan.core.record import read_take_back
from chaguan.core.replay import resumed
from chaguan.games import open_match
from chaguan.server.storage import Entry
from chaguan.service.tables import take_back
from chaguan.service.tables.presence import NOBODY_AWAY, Absences
from chaguan.service.tables.seat import HUMAN, Seat
from chaguan.service.tables.take_back import TAKEN_BACK
from chaguan.service.tables.timing import Timing
from chaguan.service.tokens import matches

DEALT_AGAIN = "dealt-again"


@dataclass(frozen=True)
class Table:
    id: str
    timing: Timing
    invite_hash: str
    seats: tuple[Seat, ...]
    match: Match
    last_public: Match
    """The match as it stood after the latest thing that everybody saw."""
    hints_agreed: bool = False
    """The host chose hints for a table of friends."""
    host: int | None = None
    """The seat that was taken first."""
    length: int = 0
    """How many entries the log has."""
    ready: frozenset[int] = frozenset()
    """The seats that have asked for the next deal."""
    held: Move | None = None
    """The last answer to a discard, while it waits for a fixed claim window to close."""
    rematch: str | None = None
    """The id of the table that follows this one."""
    rematch_of: str | None = None
    """The id of the table that this one follows."""
    retried: int | None = None
    """The number of the deal that came from a record, so that its luck was never a secret."""
    absences: Absences = NOBODY_AWAY
    """As they were last stored, for the server's next start."""
    pace_changes: int = 0

    @classmethod
    def from_log(cls, table_id: str, entries: Sequence[Entry]) -> Self:
        opening = entries[0].data
        # Finished deals open as a record's do, so they outlast a correction to the rules.
        finished = [place for place, entry in enumerate(entries) if entry.kind == "finished"]
        match = open_match(opening["game"], opening["options"])
        match = resumed(match, [entries[place].data for place in finished])
        seats = tuple(Seat(seat["kind"], int(seat["seed"], 16)) for seat in opening["seats"])
        timing = Timing(**opening["timing"])
        hints = opening.get("hints", False)
        table = cls(table_id, timing, opening["invite_hash"], seats, match, match, hints)
        table = replace(table, rematch_of=opening.get("rematch_of"))
        replayed = finished[-1] + 1 if finished else 0
        for entry in entries[:replayed]:
            table = table._noted(entry)
        return table.after(entries[replayed:])

    def after(self, entries: Sequence[Entry]) -> Self:
        # Moves that were taken back are not played again, so they do not slow a table's loading.
        undone = take_back.undone_among(entries)
        table = self
        for place, entry in enumerate(entries):
            if place not in undone:
                table = table._carried_out(entry)
            table = table._noted(entry)
        return table

    def _carried_out(self, entry: Entry) -> Self:
        """The table with the part of an entry that needs the rules."""
        kind, data = entry
        if kind in ("played", "released"):
            return self._played(data["seat"], data["action"])
        if kind == "dealt":
            match = redealt(self.match, int(data["seed"], 16))
        elif kind == DEALT_AGAIN:
            luck = Luck(int(data["seed"], 16), tuple(data["tiles"]), tuple(data["throws"]))
            revision = self.match.game.rulebook.revision
            match = with_deal(self.match, Deal(revision, luck, FrozenDict(data["conditions"])))
        elif kind == TAKEN_BACK:
            match = with_take_back(self.match, read_take_back(data, len(self.seats)))
        else:
            return self
        return replace(self, match=match, last_public=match)

    def _played(self, seat: int, action: str) -> Self:
        before, seats = self.match, self.seats
        match = before.play(seat, action)
        if seats[seat].kind == HUMAN:
            seats = put(seats, seat, self._about_to_move(seat))
        news = match.state.history[len(before.state.history) :]
        last_public = match if any(told.public for told in news) else self.last_public
        return replace(self, seats=seats, match=match, last_public=last_public)

    def _about_to_move(self, seat: int) -> Seat:
        """A human's seat, with what it must remember to take a move back or to ask why."""
        if self.must_pass(seat):
            return self.seats[seat].having_passed(self.match.state)
        player = self.seats[seat]._replace(passed=())
        if len(self.match.state.legal_actions(seat)) == 1:
            return player
        return player.with_choice(len(deal_on_the_table(self.match).moves))

    def _noted(self, entry: Entry) -> Self:
        """The table with the part of an entry that needs no rules."""
        data = entry.data
        table = replace(self, seats=_seats_after(self.seats, entry), length=self.length + 1)
        if entry.kind == DEALT_AGAIN:
            return replace(table, retried=data["deal"])
        match entry.kind:
            case "seated" if self.host is None:
                return replace(table, host=data["seat"])
            case "held":
                return replace(table, held=Move(data["seat"], data["action"]))
            case "released":
                return replace(table, held=None)
            case "ready":
                return replace(table, ready=self.ready | {data["seat"]})
            case "dealt":
                return replace(table, ready=frozenset())
            case "rematch":
                return replace(table, rematch=data["table"])
            case "absences":
                absences = Absences(frozenset(data["away"]), frozenset(data["stood_in"]))
                return replace(table, absences=absences)
            case "paced":
                timing = self.timing._replace(pace=data["pace"])
                return replace(table, timing=timing, pace_changes=self.pace_changes + 1)
        return table

    @property
    def free_seats(self) -> list[int]:
        return [place for place, seat in enumerate(self.seats) if seat.is_free]

    @property
    def people(self) -> list[int]:
        """The seats that somebody has taken."""
        return [place for place, seat in enumerate(self.seats) if seat.token_hash is not None]

    @property
    def is_for_friends(self) -> bool:
        """Whether more than one seat is a person's, taken or free."""
        return sum(seat.kind == HUMAN for seat in self.seats) > 1

    @property
    def allows_hints(self) -> bool:
        return self.hints_agreed or not self.is_for_friends

    @property
    def status(self) -> str:
        if self.free_seats:
            return "waiting"
        return "over" if self.match.is_over else "playing"

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that have a move to make in the deal."""
        in_play = self.status == "playing" and not is_between_deals(self.match)
        return self.match.state.to_act if in_play and self.held is None else ()

    @property
    def not_ready(self) -> list[int]:
        """Between deals, the people who have yet to ask for the next."""
        if not is_between_deals(self.match):
            return []
        return [seat for seat in self.people if seat not in self.ready]

    @property
    def has_claim_window_open(self) -> bool:
        """A lone person's own answer closes it, for there is nobody to hide a claim from."""
        state = self.match.state
        if self.timing.claim_seconds is None or not state.is_asking_for_claims:
            return False
        answered = set(self.last_public.state.to_act) - set(state.to_act)
        return self.is_for_friends or answered.isdisjoint(self.people)

    @property
    def deals_played(self) -> int:
        return len(finished_deals(self.match))

    def must_pass(self, seat: int) -> bool:
        return self.match.state.legal_actions(seat) == (PASS,)

    def seat_holding(self, token: str) -> int | None:
        held = (place for place in self.people if matches(token, self.seats[place].token_hash))
        return next(held, None)

    def seat_of(self, token: str | None) -> int | None:
        """The caller's seat. With no token, the caller is a spectator."""
        if token is None:
            return None
        if (seat := self.seat_holding(token)) is None:
            raise Refusal("server.bad-token")
        return seat


def _seats_after(seats: tuple[Seat, ...], entry: Entry) -> tuple[Seat, ...]:
    data = entry.data
    match entry.kind:
        case "played" | "held" | "ready":
            spellings = (data["action"], data.get("typed", data["action"]))
            seat = seats[data["seat"]].with_prompt_spent(*spellings)
        case "seated":
            seat = seats[data["seat"]]._replace(
                name=data["name"], token_hash=data["token_hash"], seat_before=data.get("before")
            )
        case "vacated":
            seat = seats[data["seat"]]._replace(name=None, token_hash=None, seat_before=None)
        case "bot-seated":
            seat = seats[data["seat"]]._replace(kind=data["level"])
        case "finished":
            return tuple(seat.wound_back(0) for seat in seats)
        case take_back.TAKEN_BACK:
            return take_back.seats_after(seats, entry)
        case _:
            return seats
    return put(seats, data["seat"], seat)
