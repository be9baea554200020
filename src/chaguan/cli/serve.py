"""`chaguan serve`."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from contextvars import copy_context
from typing import Annotated

import typer

from chaguan.cli.files import data_folder
from chaguan.cli.language import LanguageFlag
from chaguan.cli.screen import console
from chaguan.locales import ENGLISH, say, speaking
from chaguan.server.limits import Limits

_Cap = Annotated[int, typer.Option(min=1, metavar="NUMBER")]


def serve(
    host: Annotated[str, typer.Option(metavar="ADDRESS")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="NUMBER")] = 8108,
    db: Annotated[str | None, typer.Option(metavar="PATH_OR_URL")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser")] = False,
    allow_host: Annotated[list[str] | None, typer.Option(metavar="NAME")] = None,
    max_requests: _Cap = Limits.requests_a_minute,
    max_tables: _Cap = Limits.tables_an_hour,
    max_sockets: _Cap = Limits.sockets,
    cap_loopback: Annotated[bool, typer.Option("--cap-loopback")] = False,
    language: LanguageFlag = None,
) -> None:
    """Open the teahouse, for play in a browser."""
    # The other commands should not wait for the web framework to load.
    from chaguan.server import listen

    def announce(address: str) -> None:
        console.print(
            say("terminal.open", {"address": address}), style="bold green", soft_wrap=True
        )
        console.print(say("terminal.how-to-stop"))
        if not no_browser and _has_a_browser():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    # The API answers in English. Only the announcement is in the terminal's language.
    in_own_language = copy_context().run
    with suppress(KeyboardInterrupt), speaking(ENGLISH):
        listen.serve(
            host=host,
            port=port,
            database=db or str(data_folder() / "chaguan.db"),
            allowed_hosts=allow_host or [],
            limits=Limits(max_requests, max_tables, max_sockets, exempt_loopback=not cap_loopback),
            on_listening=lambda address: in_own_language(announce, address),
        )
    console.print(say("terminal.closed"))


def _has_a_browser() -> bool:
    """With no screen, Python would start a text browser in the server's own terminal."""
    settings = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in settings)
