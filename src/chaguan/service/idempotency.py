"""A create or join that is sent again with its Idempotency-Key is given what it got before."""

from typing import NamedTuple

from chaguan.core.errors import Refusal
from chaguan.server.storage import Receipt, SqlLogStore
from chaguan.service.tokens import Keys, hashed, random_id


class Grant(NamedTuple):
    table_id: str
    seat: int
    keys: Keys


class IdempotentRequest(NamedTuple):
    idempotency_key: str | None
    request: str

    def fresh_keys(self) -> Keys:
        return Keys(random_id(), self.idempotency_key or random_id())

    def receipt(self, seated: Grant) -> Receipt | None:
        key = self.idempotency_key
        if not key:
            return None
        request_hash = hashed(key + self.request)
        return Receipt(hashed(key), request_hash, seated.keys.salt, seated.table_id, seated.seat)

    async def earlier(self, storage: SqlLogStore) -> Grant | None:
        key = self.idempotency_key
        receipt = await storage.receipt(hashed(key)) if key else None
        if key is None or receipt is None:
            return None
        if receipt.request_hash != hashed(key + self.request):
            raise Refusal("server.key-reused")
        return Grant(receipt.table_id, receipt.seat, Keys(receipt.salt, key))
