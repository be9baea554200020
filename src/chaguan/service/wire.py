"""What the requests and answers of every part of the service have in common."""

from typing import Any

import orjson
from pydantic import BaseModel, ConfigDict

from chaguan.core.errors import Refusal


class Body(BaseModel):
    # The base of every request's body. Stored receipts hold a hash of a body's `repr`, and
    # openapi.json has its name and docstring, so renaming a subclass is a change of format.

    # A misspelt field would otherwise be ignored in silence.
    model_config = ConfigDict(extra="forbid")


class Question(Body):
    action: str


class Hello(Body):
    token: str | None = None


class Refused(BaseModel):
    code: str
    values: dict[str, Any]
    detail: str


def body_of(refusal: Refusal) -> dict[str, Any]:
    """Return a refusal in the shape of `Refused`."""
    return {"code": refusal.code, "values": refusal.values, "detail": str(refusal)}


def as_json(value: object) -> bytes:
    """Write a value as JSON. Frozen values come out as `to_plain` has them, but are not copied."""
    return orjson.dumps(value, default=lambda named_tuple: named_tuple._asdict())
