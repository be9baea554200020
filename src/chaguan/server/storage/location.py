"""Reading `--db`. It may hold a password, so no message repeats it whole."""

import re
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable, quote

_SQLITE_URL = "sqlite:///"
# A mistyped URL, or libpq's `host=… password=…`, must not become the name of a new file.
_POSTGRES = re.compile(r"\s*postgres(ql)?(\+psycopg)?:|[^:]*\b(password|dbname)=", re.IGNORECASE)


def is_postgres(path_or_url: str) -> bool:
    return _POSTGRES.match(path_or_url) is not None


def postgres_url(text: str) -> URL:
    # After a stray @ or ?, a part of the password would be read as the host, and shown.
    before_host = text.rpartition("@")[0]
    if "@" in before_host or "?" in before_host or not text.isprintable():
        raise InvalidInput("database.bad-url")
    try:
        return make_url(text).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        raise InvalidInput("database.bad-url") from None


def without_secrets(url: URL) -> str:
    bare = URL.create("postgresql", host=url.host, port=url.port, database=url.database)
    return printable(str(bare))


def sqlite_path(path_or_url: str) -> Path:
    if "://" in path_or_url and not path_or_url.startswith(_SQLITE_URL):
        raise InvalidInput("database.unsupported", scheme=quote(path_or_url.partition(":")[0]))
    path = Path(path_or_url.removeprefix(_SQLITE_URL))
    try:
        return path.expanduser().resolve()
    except (RuntimeError, OSError) as error:
        cause = str(error).rstrip(".")
        raise InvalidInput("database.unwritable", path=printable(str(path)), cause=cause) from None
