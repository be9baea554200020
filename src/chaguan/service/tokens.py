"""Ids, tokens and invites: 128 bits each. Only the hashes of the secret ones are stored."""

import hashlib
import hmac
import secrets
from typing import NamedTuple


def random_id() -> str:
    return secrets.token_hex(16)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str, stored_hash: str | None) -> bool:
    """Say whether a secret has the stored hash, in a time that reveals nothing of it."""
    return stored_hash is not None and hmac.compare_digest(hashed(secret), stored_hash)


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
        message = f"{purpose}:{self.idempotency_key}".encode()
        return hmac.digest(self.salt.encode(), message, "sha256")[:16].hex()
