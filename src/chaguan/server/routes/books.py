"""Each game's book: its page, its text in each language, and the passages that are searched."""

import asyncio
import gzip
from functools import cache

import orjson
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from chaguan.core.errors import Refusal
from chaguan.core.words import LANGUAGES
from chaguan.games import GAMES
from chaguan.server import pages
from chaguan.server.web_files import packed_json, takes_gzip
from chaguan.service.books.passages import plain_passages
from chaguan.service.books.service import open_book

router = APIRouter(include_in_schema=False)


@router.get("/book/passages.json")
async def all_passages(request: Request) -> Response:
    packed = await asyncio.to_thread(_packed_passages)
    if takes_gzip(request.scope):
        return packed_json(packed)
    return Response(gzip.decompress(packed), media_type="application/json")


@router.get("/book/{game}")
async def book_page(game: str) -> HTMLResponse:
    if game not in GAMES:
        raise Refusal("server.no-route")
    return pages.page("book.html")


@router.get("/book/{game}/{language}.json")
async def book_text(game: str, language: str) -> Response:
    if game not in GAMES or language not in LANGUAGES:
        raise Refusal("server.no-route")
    return Response(
        await asyncio.to_thread(_as_json, game, language), media_type="application/json"
    )


@cache
def _as_json(game: str, language: str) -> bytes:
    return orjson.dumps({"games": list(GAMES), "text": open_book(game, language)})


@cache
def _packed_passages() -> bytes:
    books = {
        game: {language: list(plain_passages(open_book(game, language))) for language in LANGUAGES}
        for game in GAMES
    }
    return gzip.compress(orjson.dumps(books))
