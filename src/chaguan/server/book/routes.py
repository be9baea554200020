"""Each game's book: its page, and its text in each language."""

import asyncio
from functools import cache

import orjson
from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from chaguan.core.errors import Refusal
from chaguan.games import PACKAGES
from chaguan.locales import LANGUAGES
from chaguan.server import pages
from chaguan.server.book.shelf import open_book

router = APIRouter(include_in_schema=False)


@router.get("/book/{game}")
async def book_page(game: str) -> HTMLResponse:
    if game not in PACKAGES:
        raise Refusal("server.no-route")
    return pages.page("book.html")


@router.get("/book/{game}/{language}.json")
async def book_text(game: str, language: str) -> Response:
    if game not in PACKAGES or language not in LANGUAGES:
        raise Refusal("server.no-route")
    return Response(
        await asyncio.to_thread(_as_json, game, language), media_type="application/json"
    )


@cache
def _as_json(game: str, language: str) -> bytes:
    return orjson.dumps({"games": list(PACKAGES), "text": open_book(game, language)})
