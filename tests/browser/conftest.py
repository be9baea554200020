import os
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from scripts import chromium
from scripts.local_server import LocalServer
from tests.browser.visitor import Visitor


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)
        if launched is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.HOW_TO_GET_IT)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def home_server(tmp_path_factory):
    """A family's own, under a name that is no secure context. It soon misses a player."""
    flags = ("--allow-host", chromium.INSECURE_HOST, "--away-after", "2")
    with LocalServer(tmp_path_factory.mktemp("home"), *flags) as running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture
def relative(visit, home_server):
    """Opens browsers on the family's server, over plain HTTP."""
    return partial(visit, home_server, host=chromium.INSECURE_HOST)


@pytest.fixture
def visit(browser):
    """Opens browsers on a server. None of them may meet a script error or call another host."""
    visitors = []

    def arrive(server, device="desktop", **settings):
        visitors.append(Visitor(browser, server, device, **settings))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.problems == []
