"""What a page needs to pass a link on: an address that others can reach, and a QR code."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import segno
from fastapi import APIRouter, Request
from pydantic import Field

from chaguan.server.messages import Body

MAX_LINK_LETTERS = 300

# However many codes are asked for, they take turns, and leave the tables their share of the time.
_encoder = ThreadPoolExecutor(1, thread_name_prefix="qr-codes")

router = APIRouter(include_in_schema=False)


class Link(Body):
    """It may hold a token, and so comes in a body and not in the address."""

    link: Annotated[str, Field(max_length=MAX_LINK_LETTERS, pattern="^[!-~]+$")]


@router.get("/shared-address")
async def shared_address(request: Request) -> dict[str, str | None]:
    return {"address": request.state.shared_address}


@router.post("/qr-code")
async def qr_code(body: Link) -> dict[str, list[str]]:
    rows = await asyncio.get_running_loop().run_in_executor(_encoder, _rows, body.link)
    return {"rows": rows}


def _rows(link: str) -> list[str]:
    """A 1 is a dark square."""
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
