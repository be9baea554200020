"""Ids, tokens and invites, and idempotency: a create or join that is sent again gets the same ones.

Each has 128 bits. Only the hashes of the secret ones are stored.
"""

import hashlib
import hmac
import secrets
from typing import NamedTuple

from chaguan.core.errors import Refusal
from chaguan.service.context import LogStore, Receipt


def random_id() -> str:
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str, stored_hash: str | None) -> bool:
    """Say whether a secret has the stored hash, in a time that reveals nothing of it."""
    return stored_hash is not None and hmac.compare_digest(hashed(secret), stored_hash)


def derived(secret: str, purpose: str) -> str:
    """Return a further secret, which tells nothing of the first and need not be stored."""
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")[:16].hex()


class Keys(NamedTuple):
    """The secrets for one create or join.

    They come from a random salt and the caller's Idempotency-Key. A request that is sent again
    can then be given the same ones, though neither they nor the key were stored.
    """

    salt: str
    idempotency_key: str

    @property
    def token(self) -> str:
        return self._derive("token")

    @property
    def invite(self) -> str:
        return self._derive("invite")

    def _derive(self, purpose: str) -> str:
        return derived(self.salt, f"{purpose}:{self.idempotency_key}")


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
