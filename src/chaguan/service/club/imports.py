"""Reading an uploaded list or sheet. This runs in a worker process, apart from the tables."""

import sys
from collections.abc import Callable
from typing import TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

from chaguan.club.files.preview import ImportChoices, Preview
from chaguan.core.errors import InvalidInput
from chaguan.core.words import in_language

MAX_MEMORY_MB = 768

_CHOICES = TypeAdapter(ImportChoices)

T = TypeVar("T")


def read_upload(
    reader: Callable[[bytes, ImportChoices], T], language: str, choices_size: int, body: bytes
) -> T:
    _limit_memory()
    try:
        choices = _CHOICES.validate_json(body[:choices_size] or b"{}")
    except ValidationError:
        raise InvalidInput("files.bad-choices") from None
    with in_language(language):
        return reader(body[choices_size:], choices)


def preview_upload(
    reader: Callable[[bytes, ImportChoices], Preview], language: str, choices_size: int, body: bytes
) -> bytes:
    """Give the preview as JSON, so that the server has only to pass it on."""
    return orjson.dumps(read_upload(reader, language, choices_size, body))


def _limit_memory() -> None:
    """For a far-off cell that the reader's check misses: calamine itself refuses only past 3 GB."""
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_MB * 2**20, hard))
