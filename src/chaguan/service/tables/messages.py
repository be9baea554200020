"""The bodies of a table's requests and answers.

Their names and docstrings are part of openapi.json. The answers that are sent most often are
TypedDicts, which are quicker to build than models.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt

# Before Python 3.12, pydantic cannot describe the standard library's TypedDict.
from typing_extensions import TypedDict

from chaguan.core.optional_numba import has_numba
from chaguan.service.debts import Debt
from chaguan.service.wire import Body


class NewTable(Body):
    game: str
    options: dict[str, Any] = Field(default={})
    name: str | None = None
    seats: list[str] | None = None
    pace: str = "normal"
    turn_seconds: StrictInt | None = None
    claim_seconds: StrictInt | None = None
    hints: StrictBool = False


class NewRoomTable(Body):
    """Has one of these: the number of a room's set of rules, or a table's own."""

    rules: StrictInt | None = None
    table: NewTable | None = None


class Join(Body):
    invite: str
    name: str | None = None


class BotSeat(Body):
    seat: StrictInt
    level: str = "regular"


class Vacancy(Body):
    seat: StrictInt


class AbsentSeat(Body):
    seat: StrictInt


class TakeOver(Body):
    invite: str


class Pace(Body):
    pace: str


class NewName(Body):
    name: str | None = None


class Phrase(Body):
    phrase: str


class Answer(Body):
    prompt: StrictInt
    action: str


class TakeBack(Body):
    prompt: StrictInt


class Joined(BaseModel):
    seat: int
    token: str


class Opened(Joined):
    id: str
    invite: str


class Rematch(Joined):
    id: str
    invite: str | None


class TakenOver(Joined):
    game: str


class Sat(BaseModel):
    id: str
    seat: int


class SeatOffer(BaseModel):
    invite: str = Field(description="It gives the seat to the first device that uses it.")


class ReasonPoint(BaseModel):
    key: str
    values: dict[str, Any]


class Advised(BaseModel):
    action: str
    value: float | None = Field(description="The seat's expected returns for the deal.")
    is_as_good: bool = Field(description="Whether its gap to the best is within the noise.")
    reason: str
    points: list[ReasonPoint] = Field(description="The reason, as entries of the catalogue.")


class Advice(BaseModel):
    prompt: int | None = Field(description="Null, with no hints, if there is nothing to decide.")
    is_first_thought: bool = Field(
        description="The coach is still getting ready, and gives one sound action with no value."
    )
    can_rank: bool = Field(
        default_factory=has_numba,
        description="False on a server without Numba, where a first thought is all that comes.",
    )
    hints: list[Advised]


class Deal(TypedDict):
    revision: int
    seed: str
    conditions: dict[str, Any]
    tiles: str
    throws: str
    actions: list[str]
    winner: int | None
    scores: list[int]


class Record(TypedDict):
    format: int
    game: str
    options: dict[str, Any]
    players: list[str]
    deals: list[Deal]


class Sentence(TypedDict):
    """An entry of the page's catalogue, and what fills it."""

    key: str
    values: Mapping[str, Any]


# The answer to "Why can't I…?". The word `doubts` is in the API, so these keep it.
class Doubt(TypedDict):
    question: Sentence
    answer: Sentence


class Doubts(TypedDict):
    doubts: list[Doubt]


class Said(TypedDict):
    phrase: str
    at: float


class Player(TypedDict):
    kind: Annotated[str, Field(description="`human`, or a bot's level.")]
    name: str | None
    free: bool
    away: bool
    awaited: Annotated[bool, Field(description="Away, and the table waits with no bot sitting in.")]
    stand_in: Annotated[
        str | None, Field(description="The level of the bot that plays in its place.")
    ]
    warming: Annotated[bool, Field(description="A `master` that is still getting ready.")]
    seat_before: Annotated[
        int | None, Field(description="At a rematch, its seat at the table before.")
    ]
    ready: bool
    said: Said | None


class Prompt(TypedDict):
    """One seat's one decision."""

    id: int
    actions: Annotated[list[str], Field(min_length=1)]
    due: Annotated[float | None, Field(description="When the table will answer it, in Unix time.")]


class HandOver(TypedDict):
    """A seat passed to a new device."""

    seat: int
    by: Annotated[
        int | None, Field(description="The seat that passed it on, or null for a room's keeper.")
    ]
    deal: int


class TableRoom(TypedDict):
    """The room that a table is in, and what the caller may do there."""

    id: str
    name: str
    title: Annotated[str, Field(description="The name of the rules that it was opened with.")]
    is_put_away: bool
    is_member: bool
    own_seat: Annotated[
        int | None, Field(description="A member's seat, even while another device has it.")
    ]
    gone_seats: Annotated[tuple[int, ...], Field(description="Of those who have left the room.")]
    may_put_away: bool
    may_delete: bool


class Table(TypedDict):
    """The table as the caller's seat, or a spectator, sees it."""

    id: str
    status: Literal["waiting", "playing", "over"]
    paused: bool
    due: Annotated[
        float | None, Field(description="When the clock that all may see runs out, in Unix time.")
    ]
    game: str
    options: Mapping[str, Any]
    in_brief: list[Sentence]
    pace: str
    turn_seconds: int | None
    claim_seconds: int | None
    hints: bool
    seat: int | None
    host: int
    players: list[Player]
    view: dict[str, Any] | None
    prompt: Prompt | None
    take_back: int | None
    taken_back: int
    seed_hash: str | None
    seed: Annotated[str | None, Field(description="The deal's seed in hex, once the deal is over.")]
    transfers: Annotated[
        list[Debt] | None, Field(description="Who owes whom, once the match is over.")
    ]
    rematch: str | None
    rematch_of: str | None
    retried: Annotated[
        int | None, Field(description="The deal that the table was opened to try again.")
    ]
    hand_overs: list[HandOver]
    room: TableRoom | None
