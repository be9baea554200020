"""Taking a move back: when a seat may, and what the log's entry for it means."""

from collections.abc import Sequence

from chaguan.core.deal import TakeBack
from chaguan.core.errors import Refusal
from chaguan.core.frozen import put
from chaguan.core.match import Match, deal_on_the_table
from chaguan.core.record import MAX_TAKE_BACKS, write_take_back
from chaguan.server.storage import Entry
from chaguan.service.tables.seat import HUMAN, Seat

TAKEN_BACK = "taken-back"


def on_offer(seats: Sequence[Seat], match: Match, seat: int | None) -> int | None:
    """The prompt whose answer the seat may take back now."""
    if seat is None or _obstacle(seats, match, seat):
        return None
    return seats[seat].choices[-1].prompt_id


def entries_for(seats: Sequence[Seat], match: Match, seat: int, prompt_id: int) -> list[Entry]:
    """The entries for a take-back, once it is checked. One sent again needs none."""
    if prompt_id in seats[seat].taken_back:
        return []
    if obstacle := _obstacle(seats, match, seat):
        raise obstacle
    choice = seats[seat].choices[-1]
    if prompt_id != choice.prompt_id:
        raise Refusal("server.take-back-stale")
    take_back = TakeBack(seat, choice.after, deal_on_the_table(match).moves[choice.after :])
    # Only open prompts are withdrawn. So the seat's next id is the same whether or not its forced
    # pass had been answered, and says nothing of who else was still thinking.
    prompts = {"prompt": prompt_id, "withdrawn": list(match.state.to_act)}
    return [Entry(TAKEN_BACK, write_take_back(take_back) | prompts)]


def seats_after(seats: tuple[Seat, ...], entry: Entry) -> tuple[Seat, ...]:
    """The seats after a take-back. Spent prompts stay spent, so no id is ever used twice."""
    data = entry.data
    seats = tuple(seat.wound_back(data["after"]) for seat in seats)
    for place in data["withdrawn"]:
        seats = put(seats, place, seats[place].with_prompt_spent())
    taker = seats[data["seat"]]
    return put(seats, data["seat"], taker._replace(taken_back=taker.taken_back | {data["prompt"]}))


def undone_among(entries: Sequence[Entry]) -> set[int]:
    """The places of the moves that a later one of these entries takes back."""
    standing: list[int] = []
    undone: set[int] = set()
    for place, entry in enumerate(entries):
        if entry.kind == "played":
            standing.append(place)
        elif entry.kind == TAKEN_BACK:
            kept = max(len(standing) - len(entry.data["undone"]), 0)
            undone.update(standing[kept:])
            del standing[kept:]
    return undone


def _obstacle(seats: Sequence[Seat], match: Match, seat: int) -> Refusal | None:
    """Why the seat can take nothing back. None of it depends on what the seat cannot see."""
    if sum(each.kind == HUMAN for each in seats) > 1:
        return Refusal("server.take-back-other-human")
    deal = deal_on_the_table(match)
    if match.state.is_over or deal.outdated:
        return Refusal("server.take-back-deal-over")
    if not seats[seat].choices:
        return Refusal("server.take-back-nothing")
    if len(deal.take_backs) >= MAX_TAKE_BACKS:
        return Refusal("server.take-back-limit", limit=MAX_TAKE_BACKS)
    return None
