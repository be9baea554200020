"""A chosen position on a real table's page, for browser tests and benchmarks.

No route opens a table at a position, so the page's socket is answered from here.
"""

import json
from typing import Any

from playwright.sync_api import Page

import chaguan
from chaguan.server.seat import HUMAN, Seat
from chaguan.server.table import Table

TABLE_ID = "staged"


def as_pushed(state: chaguan.State, seat: int = 0) -> dict[str, Any]:
    """What a server would push to the seat, if its table stood so."""
    match = chaguan.Match(state.game, seed=0)
    vars(match).update(state=state)
    seats = [Seat("regular", 0)] * state.game.num_seats
    seats[seat] = Seat(HUMAN, 0, token_hash="")
    table = Table(TABLE_ID, "instant", "", tuple(seats), match, match)
    return table.shown_to(seat)


def stage(page: Page, state: chaguan.State, seat: int = 0) -> None:
    message = json.dumps(as_pushed(state, seat))
    page.route_web_socket(
        "**/live", lambda socket: socket.on_message(lambda _: socket.send(message))
    )
    page.goto(f"/t/{TABLE_ID}")
    page.wait_for_selector(".plate")
