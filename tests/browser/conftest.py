import os
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.browser.visitor import PATIENCE_MS, Visitor

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)
        if launched is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.HOW_TO_GET_IT)
        yield launched
        launched.close()


@pytest.fixture
def relative(visit, server):
    """Opens browsers over plain HTTP, under a name that is no secure context."""
    return partial(visit, server, host=chromium.INSECURE_HOST)


@pytest.fixture
def impatient_server(seeded_server, tmp_path):
    """A server that soon counts a player as away, for tests in which one leaves."""
    flags = ("--allow-host", chromium.INSECURE_HOST, "--away-after", "2")
    with seeded_server(tmp_path, *flags) as running:
        yield running
    assert running.logged() == ""


@pytest.fixture
def soon_missed(impatient_server, visit):
    """Like `relative`. The server is named first, so that it outlasts the browsers."""
    return partial(visit, impatient_server, host=chromium.INSECURE_HOST)


@pytest.fixture
def visit(browser):
    """Opens browsers on a server. None of them may meet a script error or call another host."""
    visitors = []

    def arrive(server, device="desktop", **settings):
        visitors.append(Visitor(browser, server, device, **settings))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.leave()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
