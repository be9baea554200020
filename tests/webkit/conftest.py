"""With CHAGUAN_SCREENSHOTS set to a folder, these tests save there what WebKit shows."""

import os
from pathlib import Path

import pytest

from scripts import webkit
from scripts.local_server import LocalServer
from scripts.local_site import LocalSite
from tests.webkit import probed_copy
from tests.webkit.visitor import Visitor

SCREENSHOTS = os.environ.get("CHAGUAN_SCREENSHOTS")


@pytest.fixture(scope="session")
def driver():
    if webkit.find() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(webkit.HOW_TO_GET_IT)
    with webkit.WebKit() as running:
        yield running


@pytest.fixture(scope="session")
def probed_command(driver, tmp_path_factory):
    """It asks for the driver, so that nothing is built for tests that will be skipped."""
    return probed_copy.make(tmp_path_factory.mktemp("probed"))


@pytest.fixture(scope="session")
def probed_files(probed_command, tmp_path_factory):
    return probed_copy.site_files(probed_command, tmp_path_factory.mktemp("probed-site"))


@pytest.fixture(scope="session")
def probed_server(probed_command, tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("probed-server"), command=probed_command) as server:
        yield server
    assert server.logged() == ""


@pytest.fixture(scope="session")
def server_home(probed_server):
    return f"{probed_server.address}/"


@pytest.fixture(scope="session")
def pocket_home(probed_files):
    with LocalSite(probed_files) as site:
        yield site.address


@pytest.fixture(scope="package")
def visitor(driver):
    """The tests share a browser, and so a running Python, whose start costs more than a test."""
    with driver.session() as session:
        yield Visitor(session, driver.downloads)


@pytest.fixture
def visit(visitor, request, tmp_path):
    """Opens a home page, with no settings, at a phone's size. It may meet no script error.

    The last screen is left in the test's temporary folder, to explain a failure.
    """
    name = request.node.name.removeprefix("test_")
    visitor.screenshots = Path(SCREENSHOTS, name) if SCREENSHOTS else None
    yield visitor.arrive
    (tmp_path / "last.png").write_bytes(visitor.session.screenshot())
    assert visitor.take_errors() == ""


@pytest.fixture(scope="package", params=["server", "pocket"])
def home(request):
    """Its scope has pytest finish with one host before it turns to the other."""
    return request.getfixturevalue(f"{request.param}_home")


@pytest.fixture
def me(visit, home):
    """A visitor at the home page of each host in turn."""
    return visit(home)
