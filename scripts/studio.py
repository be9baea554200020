"""A server and a Chromium together, for the scripts and benchmarks that look at pages."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from scripts import chromium
from scripts.local_server import LocalServer

DOCS = Path(__file__).parents[1] / "docs"


@contextmanager
def studio() -> Iterator[tuple[Browser, LocalServer]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        yield chromium.launch(playwright) or sys.exit(chromium.HOW_TO_GET_IT), server
