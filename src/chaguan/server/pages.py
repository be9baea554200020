"""Builds the HTML pages: the client's own, and the error page.

A page's file names only its module, its stylesheets and its body's class. They are put into
`web/loader/template.html`, with the loader.
"""

import base64
import hashlib
import posixpath
import re
from collections.abc import Callable
from functools import cache, partial
from html import escape
from http import HTTPStatus
from string import Template

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from chaguan.core.errors import Refusal
from chaguan.core.words import LANGUAGES, in_language, say
from chaguan.server.web_files import address_of, contents

_LOADER = "web/loader/loader.js"
_LOADER_STYLE = "web/loader/message.css"
_SETUP = "web/loader/setup.js"
_LINK_TARGET = re.compile(r'(?<=href=")[^"]+')
_PAGE_PARTS = re.compile(
    r'<script data-module="(.+?)"></script>(.*)<body class="(.*?)">', re.DOTALL
)
_STATIC_IMPORT = re.compile(r'^(?:import|export|\})[^;"]*"(\.[^"]+\.js)";', re.MULTILINE)

router = APIRouter(include_in_schema=False)


def add_page(address: str, name: str) -> None:
    """Serve the page with this file name at the address."""

    @router.get(address)
    async def serve_page() -> HTMLResponse:
        return page(name)


add_page("/", "home.html")
add_page("/t/{table_id}", "table.html")


def page(name: str) -> HTMLResponse:
    """Return the page with this file name, such as `home.html`, from whichever folder has it."""
    # A page that may not be stored at all cannot be brought back at once by the back button.
    headers = {"Content-Security-Policy": _policy(), "Cache-Control": "no-cache"}
    return HTMLResponse(_filled_in(name), headers=headers)


def error_page(refusal: Refusal, status: int) -> HTMLResponse:
    """Return a page with the reason and a link home. It needs no file, which may be refused too."""
    is_missing = status == HTTPStatus.NOT_FOUND
    reason = partial(say, "loading.no-page") if is_missing else partial(str, refusal)
    home = _in_every_language(partial(say, "page.home"), "span")
    message = f'{_in_every_language(reason, "p")}<a href="/">{home}</a>'
    text = _text("web/loader/error.html").replace("</head>", f"{_style()}</head>")
    text = text.replace("</main>", f"{message}</main>")
    return HTMLResponse(text, status, {"Content-Security-Policy": _policy()})


@cache
def _filled_in(name: str) -> str:
    """Return a page's whole HTML.

    The loader and its messages are written into the page, so that they cannot fail to arrive.
    """
    (path,) = (path for path in contents() if posixpath.basename(path) == name)
    _, relative, links, body_class, _ = _PAGE_PARTS.split(_with_addresses(path))
    module = _resolve(relative, path)
    start = f'<script data-setup="{address_of(_SETUP)}" data-module="{address_of(module)}">'
    preloads = "".join(
        f'<link rel="modulepreload" href="{address_of(each)}">'
        for each in _with_their_imports(_SETUP, module)
    )
    loader = f"{_messages()}{_style()}{start}{_text(_LOADER)}</script>"
    template = Template(_with_addresses("web/loader/template.html"))
    return template.substitute(loader=loader, links=links + preloads, body_class=body_class)


def _with_addresses(path: str) -> str:
    """Return an HTML file, with each relative link turned into a versioned address."""
    return _LINK_TARGET.sub(lambda link: address_of(_resolve(link[0], path)), _text(path))


def _resolve(relative: str, source: str) -> str:
    """Return the path of a file that `source` names relatively."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), relative))


def _with_their_imports(*modules: str) -> list[str]:
    """Return the modules and all that they import, so that a page can fetch them all at once."""
    found = list(modules)
    for module in found:
        for relative in _STATIC_IMPORT.findall(_text(module)):
            imported = _resolve(relative, module)
            if imported not in found:
                found.append(imported)
    return found


def _messages() -> str:
    """Return the templates that the loader shows when a page cannot start."""
    again = _in_every_language(partial(say, "loading.try-again"), "span")
    messages = {
        "retrying": _in_every_language(partial(say, "loading.retrying"), "p"),
        "failed": _in_every_language(partial(say, "loading.failed"), "p")
        + f'<button type="button">{again}</button>',
        "too-old": _in_every_language(partial(say, "loading.too-old"), "p"),
    }
    return "".join(
        f'<template id="loading-{name}">{message}</template>' for name, message in messages.items()
    )


def _in_every_language(words: Callable[[], str], tag: str) -> str:
    """Return one element for each language, since only a page's scripts know the reader's."""
    elements = []
    for language in LANGUAGES:
        with in_language(language):
            elements.append(f'<{tag} lang="{language}">{escape(words())}</{tag}>')
    return "".join(elements)


def _style() -> str:
    return f"<style>{_text(_LOADER_STYLE)}</style>"


@cache
def _policy() -> str:
    """Return the Content-Security-Policy. Nothing may be inline but the loader and its style."""
    script, style = (
        base64.b64encode(hashlib.sha256(_text(path).encode()).digest()).decode()
        for path in (_LOADER, _LOADER_STYLE)
    )
    return (
        "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; "
        f"script-src 'self' 'sha256-{script}'; style-src 'self' 'sha256-{style}'"
    )


def _text(path: str) -> str:
    # A browser hashes inline text with its line ends as line feeds.
    return contents()[path].decode().replace("\r\n", "\n")
