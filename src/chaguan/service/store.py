"""The interface to storage: append-only logs of entries, and receipts for idempotent requests."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol


class Entry(NamedTuple):
    """One change in a log. `data` must be plain JSON."""

    kind: str
    data: Mapping[str, Any]


class Receipt(NamedTuple):
    """What a request with an Idempotency-Key was given, so that a repeat gets the same."""

    key_hash: str
    request_hash: str
    salt: str
    log_id: str
    seat: int


class LogStore(Protocol):
    """Where logs are kept. If the storage fails, any call raises a `Refusal`."""

    async def append(
        self, log_id: str, first: int, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> None:
        """Commit entries numbered from `first`, with the receipt: all of them, or none.

        Entry 0 creates the log. If the call is refused or cancelled, later calls find none of them.
        """

    async def entries(self, log_id: str) -> list[Entry]:
        """Return a whole log, or nothing for an unknown id. Raise ValueError if it is damaged."""

    async def receipt(self, key_hash: str) -> Receipt | None:
        """Return the receipt that was stored under this hash of an Idempotency-Key, if any."""
