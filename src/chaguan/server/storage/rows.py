"""Entries and receipts as rows, and back. Both databases are given only ASCII."""

import json
import re
import secrets
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

_WORD = re.compile(r"[A-Za-z0-9_-]{1,64}")
_MOST_ENTRIES = 2**31 - 1
_encode = json.JSONEncoder(separators=(",", ":")).encode
# From a random start, so that one run of the server does not repeat another's.
_stamps = count(secrets.randbits(62))

Row = tuple[str | int, ...]


class Entry(NamedTuple):
    kind: str
    data: dict[str, Any]


class Receipt(NamedTuple):
    """What a create or join with an Idempotency-Key was given."""

    key_hash: str
    request_hash: str
    salt: str
    table_id: str
    seat: int


class Append(NamedTuple):
    """Rows that are stored together, or not at all."""

    table_id: str
    first: int
    stamp: int
    entries: list[Row]
    receipt: Receipt | None


def is_word(text: str) -> bool:
    """Whether it could be an id, a hash or an entry's kind."""
    return _WORD.fullmatch(text) is not None


def as_rows(table_id: str, first: int, entries: Sequence[Entry], receipt: Receipt | None) -> Append:
    words = [table_id, *(entry.kind for entry in entries)]
    if receipt:
        words += [receipt.key_hash, receipt.request_hash, receipt.salt, receipt.table_id]
    if not all(map(is_word, words)):
        raise ValueError("an id, hash or kind must be 1 to 64 letters, digits, - or _")
    if not entries or not 0 <= first <= _MOST_ENTRIES - len(entries):
        raise ValueError(f"cannot append {len(entries)} entries at number {first}")
    stamp = next(_stamps)
    rows: list[Row] = [
        (table_id, number, kind, _encode(data), stamp)
        for number, (kind, data) in enumerate(entries, first)
    ]
    return Append(table_id, first, stamp, rows, receipt)


def read_page(page: str | None, first: int) -> list[Entry]:
    """The entries in a page of `[number, kind, data]` triples, which should start at `first`."""
    if page is None:
        return []
    if not page.isascii():
        raise ValueError(f"an entry from number {first} on has a byte that was never written")
    try:
        # SQL does not promise the order within an aggregate.
        triples = sorted(json.loads(f"[{page}]"), key=lambda triple: triple[0])
    except (ValueError, TypeError, LookupError, RecursionError):
        raise ValueError(f"an entry from number {first} on is not JSON") from None
    entries = []
    for expected, (number, kind, data) in enumerate(triples, first):
        if number != expected:
            raise ValueError(f"entry {expected} is missing")
        if not isinstance(data, dict):
            raise ValueError(f"entry {number} is not a JSON object")
        entries.append(Entry(kind, data))
    return entries
