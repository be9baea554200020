import os

import pytest

from scripts import postgres
from scripts.local_server import LocalServer


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the tests that do not stop it. It must have nothing to complain of."""
    with LocalServer(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture
def own_server(tmp_path):
    with LocalServer(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def cluster():
    """Each worker has a PostgreSQL of its own, so a test may stop it and start it again."""
    if postgres.find() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(postgres.HOW_TO_GET_IT)
    with postgres.Cluster() as running:
        yield running
