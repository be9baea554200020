"""A record that has been checked, in a form that is cheap to keep and to hand to a worker."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from chaguan import games
from chaguan.bots.names import made_up
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.match import Match, finished_deals, with_result
from chaguan.core.record import read_deal, read_record_file
from chaguan.core.text import read_number
from chaguan.core.words import in_language
from chaguan.service.tables.seat import HUMAN
from chaguan.service.tables.timing import Timing

MAX_MOVES = 2000
"""In a deal that is shown. A long one has 400."""
DEAL_SECONDS = 5
"""Of processor time, to play a deal through. A game with three dice can take one."""
SOME_BOT = "bot"
"""The kind of a bot whose level the record does not give."""


class Player(NamedTuple):
    kind: str
    name: str | None = None


class Record(NamedTuple):
    game: str
    options: FrozenDict
    players: tuple[Player, ...]
    pace: str
    num_deals: int
    deals: bytes
    """As JSON, like `results`."""
    results: bytes

    @property
    def size(self) -> int:
        return len(self.deals) + len(self.results)

    def read_deal_and_seat(self, deal: object, seat: object) -> tuple[int, int]:
        return (
            read_number(deal, "deal", 1, self.num_deals),
            read_number(seat, "seat", 0, len(self.players) - 1),
        )

    def match_up_to(self, deal: int) -> Match:
        """The match with that deal as its last. Of the earlier ones it has only the results."""
        match = games.open_match(self.game, self.options)
        *earlier, last = json.loads(self.deals)[:deal]
        if len(last["actions"]) > MAX_MOVES:
            raise InvalidInput("review.too-many-moves", limit=MAX_MOVES)
        for written in (*(each | {"actions": []} for each in earlier), last):
            without_take_backs = written | {"take_backs": None}
            match = with_result(match, read_deal(without_take_backs, len(self.players)))
        return match


def record_of(match: Match, players: Sequence[Player], pace: str) -> Record:
    """Of the finished deals alone, so the one in play cannot get any further than this."""
    deals, written = finished_deals(match), match.to_record()
    if not deals:
        raise InvalidInput("review.no-deals")
    results = [
        {
            "scores": deal.scores,
            "returns": deal.returns,
            "taken_back": len(deal.take_backs),
            "outdated": deal.outdated,
        }
        for deal in deals
    ]
    return Record(
        game=written["game"],
        options=FrozenDict(written["options"]),
        players=tuple(players),
        pace=pace,
        num_deals=len(deals),
        deals=_as_json(written["deals"]),
        results=_as_json(results),
    )


def record_in(content: bytes, name: str, language: str) -> Record:
    """Check a file's every move. The reason within a refusal is worded in that language."""
    with in_language(language):
        match = games.replay(read_record_file(content, name))
    names = match.to_record()["players"] or [None] * match.game.num_seats
    players = [_player_called(name, seat) for seat, name in enumerate(names)]
    try:
        return record_of(match, players, Timing().pace)
    except UnicodeEncodeError:
        # Half of a surrogate pair, in a part that no rule reads, such as a move taken back.
        raise InvalidInput("terminal.not-text", path=name) from None


def _player_called(name: str | None, seat: int) -> Player:
    """A record has the names that Chaguan made up in English. A page makes them up again."""
    origin = made_up(name, seat)
    if origin is None:
        return Player(HUMAN, name)
    return Player(origin.level or SOME_BOT) if origin.is_bot else Player(HUMAN)


def _as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
