"""`chaguan serve`."""

import os
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from chaguan.cli.files import data_folder
from chaguan.cli.screen import console
from chaguan.locales import say
from chaguan.server.limits import Limits

_CAPS = "Caps for each address"


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8108,
    db: Annotated[
        str | None,
        typer.Option(metavar="PATH_OR_URL", help="The database. By default, in your data folder."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another host name to answer to.")
    ] = None,
    max_requests: Annotated[
        int, typer.Option(min=1, help="Requests a minute.", rich_help_panel=_CAPS)
    ] = Limits.requests_a_minute,
    max_tables: Annotated[
        int, typer.Option(min=1, help="New tables an hour.", rich_help_panel=_CAPS)
    ] = Limits.tables_an_hour,
    max_sockets: Annotated[
        int, typer.Option(min=1, help="Open WebSockets.", rich_help_panel=_CAPS)
    ] = Limits.sockets,
    cap_loopback: Annotated[
        bool, typer.Option("--cap-loopback", help="Cap this machine too.", rich_help_panel=_CAPS)
    ] = False,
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

    with suppress(KeyboardInterrupt):
        listen.serve(
            host=host,
            port=port,
            database=db or str(data_folder() / "chaguan.db"),
            allowed_hosts=allow_host or [],
            limits=Limits(max_requests, max_tables, max_sockets, exempt_loopback=not cap_loopback),
            on_listening=announce,
        )
    console.print(say("terminal.closed"))


def _has_a_browser() -> bool:
    """With no screen, Python would start a text browser in the server's own terminal."""
    settings = ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in settings)
