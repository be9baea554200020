"""The browser client's files and its catalogues of words, at addresses that name their version.

Any change to a file gives a new version, so a browser may keep for good what it has fetched.
"""

import gzip
import hashlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath

import orjson
from fastapi import APIRouter, Request
from fastapi.responses import Response
from starlette.datastructures import Headers
from starlette.types import Scope

from chaguan.core import words
from chaguan.core.errors import Refusal

_WEB = Path(__file__).parents[1] / "web"
_WORDS = {f"words/{language}.json": language for language in words.LANGUAGES}
_FOR_GOOD = "public, max-age=31536000, immutable"

# Some Windows machines call .js files text/plain, and browsers then refuse them as modules.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
_PACKED = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}

router = APIRouter(include_in_schema=False)


@cache
def contents() -> Mapping[str, bytes]:
    """Each file by its path. They are read once, so that one version never has two contents."""
    paths = sorted(path for path in _WEB.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_WEB).as_posix(): path.read_bytes() for path in paths}


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, content in contents().items():
        digest.update(name.encode() + content)
    for language in words.LANGUAGES:
        for path in words.word_files(language):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def address_of(path: str) -> str:
    return f"/web/{version()}/{path}"


def takes_gzip(scope: Scope) -> bool:
    return "gzip" in Headers(scope=scope).get("accept-encoding", "")


def packed_json(gzipped: bytes) -> Response:
    return Response(gzipped, headers=_PACKED, media_type="application/json")


@cache
def _plain(path: str) -> bytes:
    if path in _WORDS:
        return orjson.dumps(words.catalogue(_WORDS[path]))
    return contents()[path]


@cache
def _packed(path: str) -> bytes:
    return gzip.compress(_plain(path))


@router.api_route("/web/{address:path}", methods=["GET", "HEAD"])
async def web_file(address: str, request: Request) -> Response:
    """Without the version, the address gives today's file, which is not to be kept."""
    path = address.removeprefix(f"{version()}/")
    if path not in contents() and path not in _WORDS:
        raise Refusal("server.no-route")
    headers = {} if path == address else {"Cache-Control": _FOR_GOOD}
    media_type = _TYPES[PurePosixPath(path).suffix]
    if takes_gzip(request.scope):
        return Response(_packed(path), headers=headers | _PACKED, media_type=media_type)
    return Response(_plain(path), headers=headers, media_type=media_type)
