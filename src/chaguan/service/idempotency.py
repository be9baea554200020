"""Idempotency: a create or join that is sent again with its key gets what it got before."""

from typing import NamedTuple

from chaguan.core.errors import Refusal
from chaguan.service.store import LogStore, Receipt
from chaguan.service.tokens import Keys, hashed, random_id


class Grant(NamedTuple):
    """What a create or join gives: the id of a table, sheet or tournament, and access to it."""

    id: str
    seat: int
    keys: Keys


class IdempotentRequest(NamedTuple):
    """A request's Idempotency-Key, if it has one, and a text that tells it from other requests.

    In the methods, `prefix` is that of the `LogKind`.
    """

    key: str | None
    text: str

    def fresh_keys(self) -> Keys:
        return Keys(random_id(), self.key or random_id())

    def receipt(self, grant: Grant, prefix: str = "") -> Receipt | None:
        """Return what must be stored for `earlier_grant` to find this grant again."""
        if not self.key:
            return None
        hashes = hashed(self.key), hashed(self.key + self.text)
        return Receipt(*hashes, grant.keys.salt, prefix + grant.id, grant.seat)

    async def earlier_grant(self, store: LogStore, prefix: str = "") -> Grant | None:
        """Return what this request was given before. Refuse a key that another request used."""
        if not self.key or (receipt := await store.receipt(hashed(self.key))) is None:
            return None
        if receipt.request_hash != hashed(self.key + self.text):
            raise Refusal("server.key-reused")
        return Grant(
            receipt.log_id.removeprefix(prefix), receipt.seat, Keys(receipt.salt, self.key)
        )
