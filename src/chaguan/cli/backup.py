"""`chaguan backup`: copies a SQLite database to a new file."""

from pathlib import Path
from typing import Annotated

import typer

from chaguan.cli.files import usual_database
from chaguan.cli.language import LanguageFlag
from chaguan.cli.screen import console
from chaguan.core.text import printable
from chaguan.core.words import say
from chaguan.server.process import orderly_stop


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    db: Annotated[str | None, typer.Option(metavar="PATH")] = None,
    language: LanguageFlag = None,
) -> None:
    """Copy a SQLite database, even while the server runs."""
    # The other commands should not wait for SQLAlchemy to load.
    from chaguan.server.storage.backup import back_up

    with orderly_stop():
        count = back_up(db or usual_database(), file)
    done = say("backup.done", {"count": count, "path": printable(str(file))})
    console.print(done, soft_wrap=True)
