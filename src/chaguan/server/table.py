"""A table as a value: what its log of entries adds up to. Nothing here waits or writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from chaguan.core.action import PASS
from chaguan.core.chance import fresh_seed
from chaguan.core.doubts import Doubt
from chaguan.core.errors import IllegalAction, Refusal
from chaguan.core.frozen import put, to_plain
from chaguan.core.match import (
    Match,
    all_options,
    deal_on_the_table,
    finished_deals,
    is_between_deals,
    redealt,
    with_take_back,
)
from chaguan.core.record import read_take_back, write_deal
from chaguan.core.text import fold
from chaguan.core.view import View
from chaguan.games import open_match, replay
from chaguan.locales import say
from chaguan.server import take_back
from chaguan.server.doubts import doubts_of
from chaguan.server.seat import HUMAN, Seat
from chaguan.server.storage import Entry
from chaguan.server.take_back import TAKEN_BACK
from chaguan.server.tokens import hashed, matches

NEXT = "next"


@dataclass(frozen=True)
class Table:
    id: str
    pace: str
    invite_hash: str
    seats: tuple[Seat, ...]
    match: Match
    last_public: Match
    """The match as it stood after the latest thing that everybody saw."""
    length: int = 0
    """How many entries the log has."""
    ready: frozenset[int] = frozenset()
    """The seats that have asked for the next deal."""
    is_just_dealt: bool = False

    @classmethod
    def from_log(cls, table_id: str, entries: Sequence[Entry]) -> Self:
        opening = entries[0].data
        match = open_match(opening["game"], opening["options"])
        # Finished deals open as a record's do, so they outlast a correction to the rules.
        finished = [place for place, entry in enumerate(entries) if entry.kind == "finished"]
        if finished:
            match = replay(match.to_record() | {"deals": [entries[at].data for at in finished]})
        seats = tuple(Seat(seat["kind"], int(seat["seed"], 16)) for seat in opening["seats"])
        table = cls(table_id, opening["pace"], opening["invite_hash"], seats, match, match)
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
        if kind == "played":
            return self._played(data["seat"], data["action"])
        if kind == "dealt":
            match = redealt(self.match, int(data["seed"], 16))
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
        kind, data = entry
        seats, ready = self.seats, self.ready
        if kind == "seated":
            seated = seats[data["seat"]]._replace(name=data["name"], token_hash=data["token_hash"])
            seats = put(seats, data["seat"], seated)
        elif kind in ("played", "ready"):
            spellings = (data["action"], data.get("typed", data["action"]))
            seats = put(seats, data["seat"], seats[data["seat"]].with_prompt_spent(*spellings))
        elif kind == TAKEN_BACK:
            seats = take_back.seats_after(seats, entry)
        elif kind == "finished":
            seats = tuple(seat.wound_back(0) for seat in seats)
        if kind == "ready":
            ready |= {data["seat"]}
        elif kind == "dealt":
            ready = frozenset()
        return replace(
            self, seats=seats, ready=ready, length=self.length + 1, is_just_dealt=kind == "dealt"
        )

    @property
    def status(self) -> str:
        if any(seat.is_free for seat in self.seats):
            return "waiting"
        return "over" if self.match.is_over else "playing"

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that have a move to make in the deal."""
        in_play = self.status == "playing" and not is_between_deals(self.match)
        return self.match.state.to_act if in_play else ()

    @property
    def not_ready(self) -> list[int]:
        """Between deals, the humans who have yet to ask for the next."""
        if not is_between_deals(self.match):
            return []
        humans = (place for place, seat in enumerate(self.seats) if seat.kind == HUMAN)
        return [seat for seat in humans if seat not in self.ready]

    @property
    def deals_played(self) -> int:
        return len(finished_deals(self.match))

    def must_pass(self, seat: int) -> bool:
        return self.match.state.legal_actions(seat) == (PASS,)

    def seat_of(self, token: str | None) -> int | None:
        """The seat that a token holds. With no token, the caller is a spectator."""
        if token is None:
            return None
        for place, seat in enumerate(self.seats):
            if matches(token, seat.token_hash):
                return place
        raise Refusal("server.bad-token")

    def seating(self, name: str | None, token: str) -> list[Entry]:
        """The entries that give the first free seat away, and deal if it was the last."""
        free = [place for place, seat in enumerate(self.seats) if seat.is_free]
        if not free:
            raise Refusal("server.table-full")
        seated = Entry("seated", {"seat": free[0], "name": name, "token_hash": hashed(token)})
        return [seated] if len(free) > 1 else [seated, _dealt()]

    def answering(self, seat: int, prompt_id: int, text: str) -> list[Entry]:
        """The entries for an answer, once it is checked. An answer sent again needs none."""
        answers = self.seats[seat].answers
        if 1 <= prompt_id <= len(answers) and fold(text) in answers[prompt_id - 1]:
            return []
        if prompt_id != self.seats[seat].prompt_id or seat not in (*self.to_act, *self.not_ready):
            raise Refusal("server.stale-prompt")
        action = self.read_action(seat, text)
        if action == NEXT:
            return [Entry("ready", {"seat": seat, "action": NEXT})]

        typed = {} if fold(text) == action else {"typed": fold(text)}
        played = Entry("played", {"seat": seat, "action": action} | typed)
        match = self.match.play(seat, action)
        if not match.state.is_over:
            return [played]
        return [played, Entry("finished", write_deal(finished_deals(match)[-1]))]

    def taking_back(self, seat: int, prompt_id: int) -> list[Entry]:
        return take_back.entries_for(self.seats, self.match, seat, prompt_id)

    def dealing_next(self) -> list[Entry]:
        """The entries that begin the next deal. They spend the prompts of those who are away."""
        away = [Entry("ready", {"seat": seat, "action": NEXT}) for seat in self.not_ready]
        return [*away, _dealt()]

    def read_action(self, seat: int, text: str) -> str:
        """The legal action that the text means now, or IllegalAction saying why there is none."""
        if seat in self.not_ready:
            if fold(text) != NEXT:
                raise IllegalAction("server.between-deals")
            return NEXT
        if seat not in self.to_act:
            raise IllegalAction("match-over" if self.status == "over" else "not-your-turn")
        return self.match.state.read_action(seat, text).text

    def check(self, seat: int, text: str) -> str:
        """`read_action` by what the seat is shown, in which a forced pass is still to be made."""
        if self.status == "playing" and not self.match.state.is_over:
            return self._view(seat).read_action(text).text
        return self.read_action(seat, text)

    def doubts(self, seat: int) -> list[Doubt]:
        if self.status == "waiting":
            return []
        view = replace(self._view(seat), totals=None, match=None)
        passed = [state.view(seat) for state in self.seats[seat].passed]
        return doubts_of(self.match.game.rulebook, view, passed)

    def shown_to(self, seat: int | None) -> dict[str, Any]:
        """The one way out for a table's state: all that this seat, or a spectator, is sent."""
        view = None if self.status == "waiting" else self._view(seat)
        prompt = None
        if seat is not None and view is not None:
            prompt_id = self.seats[seat].prompt_id
            if seat in self.not_ready:
                prompt = {"id": prompt_id, "actions": [NEXT]}
            elif seat in self.to_act and not self.must_pass(seat):
                actions = [action.text for action in view.legal_actions]
                prompt = {"id": prompt_id, "actions": actions, **view.guide()}
        game, options = self.match.game, all_options(self.match)
        return {
            "id": self.id,
            "status": self.status,
            "game": game.name,
            "options": options,
            "in_brief": to_plain(game.rulebook.in_brief(options)),
            "pace": self.pace,
            "seat": seat,
            "players": [
                {"kind": player.kind, "name": player.name, "free": player.is_free}
                for player in self.seats
            ],
            "view": None if view is None else view.to_json(),
            "prompt": prompt,
            "take_back": take_back.on_offer(self.seats, self.match, seat),
            "taken_back": len(deal_on_the_table(self.match).take_backs),
        }

    def _view(self, seat: int | None) -> View:
        """A seat is not shown that its forced pass has been answered, until play moves on.

        It would see that step only when it was not the last to answer, and so learn that
        somebody else had had something to think about.
        """
        forced = seat is not None and self.last_public.state.legal_actions(seat) == (PASS,)
        return (self.last_public if forced else self.match).view(seat)

    def record(self) -> dict[str, Any]:
        names = [seat.name or _stand_in_name(place, seat) for place, seat in enumerate(self.seats)]
        return self.match.to_record(players=names)


def opening(match: Match, kinds: Sequence[str], pace: str, invite: str) -> Entry:
    """A log's first entry."""
    return Entry(
        "opened",
        {
            "game": match.game.name,
            "options": all_options(match),
            "seats": [{"kind": kind, "seed": f"{fresh_seed():x}"} for kind in kinds],
            "pace": pace,
            "invite_hash": hashed(invite),
        },
    )


def _dealt() -> Entry:
    return Entry("dealt", {"seed": f"{fresh_seed():x}"})


def _stand_in_name(place: int, seat: Seat) -> str:
    if seat.kind == HUMAN:
        return say("player", {"number": place + 1})
    return say("bot-with-level", {"seat": place, "level": seat.kind})
