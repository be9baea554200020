"""The record format: a match's finished deals as JSON. `replay.py` checks them by the rules."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from chaguan.core.chance import MAX_SEED_BITS
from chaguan.core.deal import Deal, HandOver, Luck, Move, TakeBack
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.json_reader import read_json
from chaguan.core.text import fold, quote, read_list, read_number, read_player_name

FORMAT = 1
MAX_DEALS = 5000
MAX_ACTIONS = 20_000
MAX_TAKE_BACKS = 1000
MAX_HAND_OVERS = 50
MAX_VERSION = 10**6
_MAX_SCORE = 10**12

_SEED = re.compile(rf"(?:0x)?[0-9a-f]{{1,{MAX_SEED_BITS // 4}}}")
_MOVE = re.compile(r"([0-9]) ?: ?(.+)")


def write_record(
    game: str, options: Mapping[str, Any], players: Sequence[str] | None, deals: Sequence[Deal]
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "game": game,
        "options": dict(options),
        "players": None if players is None else list(players),
        "deals": [write_deal(deal) for deal in deals],
    }


def write_deal(deal: Deal) -> dict[str, Any]:
    written = {
        "revision": deal.revision,
        "seed": f"{deal.luck.seed:x}",
        "conditions": dict(deal.conditions),
        "tiles": " ".join(deal.luck.tiles),
        "throws": " ".join(deal.luck.throws),
        "actions": _write_moves(deal.moves),
        "winner": deal.winner,
        "scores": list(deal.scores),
    }
    if deal.take_backs:
        written["take_backs"] = [write_take_back(each) for each in deal.take_backs]
    if deal.stood_in:
        written["stood_in"] = list(deal.stood_in)
    if deal.hand_overs:
        written["hand_overs"] = [each._asdict() for each in deal.hand_overs]
    if deal.outdated:
        written["outdated"] = True
    return written


def write_take_back(take_back: TakeBack) -> dict[str, Any]:
    return take_back._asdict() | {"undone": _write_moves(take_back.undone)}


def read_deal(written: object, num_seats: int) -> Deal:
    """Read a stored deal, checking only its shape."""
    seed = fold(field(written, "seed", str))
    if not _SEED.fullmatch(seed):
        raise InvalidInput("record.bad-seed", value=quote(seed))
    tiles = _words(field(written, "tiles", str))
    throws = _words(field(written, "throws", str))
    moves = _read_moves(field(written, "actions", list))
    winner = field(written, "winner", object)
    scores = read_list(field(written, "scores", list), "scores", num_seats)
    return Deal(
        revision=read_number(field(written, "revision", object), "revision", 1, MAX_VERSION),
        luck=Luck(int(seed, 16), tiles, throws),
        conditions=FrozenDict(field(written, "conditions", dict)),
        moves=moves,
        take_backs=_read_take_backs(written, num_seats, len(moves)),
        winner=None if winner is None else read_number(winner, "winner", 0, num_seats - 1),
        scores=tuple(read_number(score, "scores", -_MAX_SCORE, _MAX_SCORE) for score in scores),
        stood_in=_read_stood_in(written, num_seats),
        hand_overs=_read_hand_overs(written, num_seats),
    )


def read_take_back(written: object, num_seats: int, latest: int = MAX_ACTIONS) -> TakeBack:
    """Read a take-back, checking only its shape. Its `after` can be at most `latest`."""
    if not isinstance(written, Mapping):
        raise InvalidInput("record.not-a-take-back", value=quote(written))
    seat = read_number(field(written, "seat", object), "seat", 0, num_seats - 1)
    after = read_number(field(written, "after", object), "after", 0, latest)
    undone = _read_moves(field(written, "undone", list))
    if not undone or undone[0].seat != seat:
        raise InvalidInput("record.not-own-move", seat=seat)
    for move in undone:
        if move.seat >= num_seats:
            raise InvalidInput("bad-seat", value=quote(move.seat), last=num_seats - 1)
    return TakeBack(seat, after, undone)


def read_players(players: object, num_seats: int) -> tuple[str, ...]:
    return tuple(read_player_name(name) for name in read_list(players, "players", num_seats))


def field(written: object, name: str, kind: type) -> Any:
    """Return a field of a record, or raise InvalidInput if it is missing or of the wrong type."""
    if not isinstance(written, Mapping):
        raise InvalidInput("record.not-an-object", value=quote(written))
    if name not in written:
        raise InvalidInput("missing-field", name=name)
    if not isinstance(written[name], kind):
        value = quote(written[name])
        raise InvalidInput("record.wrong-kind", name=name, value=value, kind=kind.__name__)
    return written[name]


def _words(text: str) -> tuple[str, ...]:
    return tuple(fold(word) for word in text.replace(",", " ").split(maxsplit=MAX_ACTIONS))


def _optional_list(deal: object, name: str, limit: int) -> list[object]:
    if not isinstance(deal, Mapping) or deal.get(name) is None:
        return []
    listed: list[object] = field(deal, name, list)
    if len(listed) > limit:
        raise InvalidInput("record.too-many", name=name, limit=limit)
    return listed


def _read_stood_in(deal: object, num_seats: int) -> tuple[int, ...]:
    listed = _optional_list(deal, "stood_in", num_seats)
    return tuple(sorted({read_number(seat, "stood_in", 0, num_seats - 1) for seat in listed}))


def _read_hand_overs(deal: object, num_seats: int) -> tuple[HandOver, ...]:
    hand_overs = []
    for written in _optional_list(deal, "hand_overs", MAX_HAND_OVERS):
        seat = read_number(field(written, "seat", object), "seat", 0, num_seats - 1)
        by = field(written, "by", object)
        giver = None if by is None else read_number(by, "by", 0, num_seats - 1)
        hand_overs.append(HandOver(seat, giver))
    return tuple(hand_overs)


def _read_take_backs(deal: object, num_seats: int, num_moves: int) -> tuple[TakeBack, ...]:
    listed = _optional_list(deal, "take_backs", MAX_TAKE_BACKS)

    # The moves that one take-back left standing were still there at the next, or at the end.
    # So the last is read first, and each says how far the play had gone before it.
    take_backs = []
    for number in range(len(listed), 0, -1):
        try:
            take_back = read_take_back(listed[number - 1], num_seats, latest=num_moves)
        except InvalidInput as wrong:
            raise InvalidInput("record.bad-take-back", number=number, reason=str(wrong)) from None
        take_backs.append(take_back)
        num_moves = take_back.after + len(take_back.undone)
    return tuple(reversed(take_backs))


def _write_moves(moves: Sequence[Move]) -> list[str]:
    return [f"{move.seat}: {move.action}" for move in moves]


def _read_moves(actions: Sequence[object]) -> tuple[Move, ...]:
    if len(actions) > MAX_ACTIONS:
        raise InvalidInput("record.too-many", name="actions", limit=MAX_ACTIONS)
    moves = []
    for number, text in enumerate(actions, 1):
        move = _MOVE.fullmatch(fold(text)) if isinstance(text, str) else None
        if move is None:
            raise InvalidInput("record.bad-move", number=number, text=quote(text))
        moves.append(Move(int(move[1]), move[2]))
    return tuple(moves)


def check_size(size: int, limit_mb: int, name: str) -> None:
    if size > limit_mb * 2**20:
        raise InvalidInput("terminal.file-too-large", path=name, limit=limit_mb)


def read_record_file(content: bytes, name: str) -> Any:
    """Parse a record's file, in UTF-8 or UTF-16, with or without a BOM. Errors call it `name`."""
    if not content:
        raise InvalidInput("record.empty-file", path=name)
    record = _json_in(content, name)
    if not isinstance(record, dict) or not record.keys() & {"game", "deals"}:
        raise InvalidInput("record.foreign-file", path=name)
    return record


def _json_in(content: bytes, name: str) -> Any:
    def without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise InvalidInput("terminal.duplicate-key", path=name, name=quote(key))
        return dict(pairs)

    try:
        return read_json(content, object_pairs_hook=without_duplicates)
    except InvalidInput:
        raise
    except json.JSONDecodeError as error:
        # A damaged record starts as JSON does, or at least has its deals. Other files do neither.
        if not error.doc[: error.pos].strip() and '"deals"' not in error.doc:
            raise InvalidInput("record.foreign-file", path=name) from None
        place = {"line": error.lineno, "column": error.colno}
        raise InvalidInput("terminal.not-json", path=name, **place) from None
    except UnicodeDecodeError:
        raise InvalidInput("terminal.not-text", path=name) from None
    except ValueError:
        raise InvalidInput("terminal.too-deep", path=name) from None
