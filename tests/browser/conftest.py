import os

import pytest
from playwright.sync_api import sync_playwright

from scripts import chromium
from tests.browser.visitor import Visitor


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)
        if launched is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.HOW_TO_GET_IT)
        yield launched
        launched.close()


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
