"""What a page needs to pass a link on: an address that others can reach, and a QR code."""

from typing import Annotated

import segno
from fastapi import APIRouter, Request
from pydantic import Field

from chaguan.server.side_thread import SideThread
from chaguan.service.wire import Body

MAX_LINK_LETTERS = 300

_encoder = SideThread("qr-codes")

router = APIRouter(include_in_schema=False)


class Link(Body):
    """It may hold a token, and so comes in a body and not in the address."""

    link: Annotated[str, Field(max_length=MAX_LINK_LETTERS, pattern="^[!-~]+$")]


@router.get("/shared-address")
async def shared_address(request: Request) -> dict[str, str | None]:
    return {"address": request.state.shared_address}


@router.post("/qr-code")
async def qr_code(body: Link) -> dict[str, list[str]]:
    return {"rows": await _encoder.run(lambda: _rows(body.link))}


def _rows(link: str) -> list[str]:
    """A 1 is a dark square."""
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
