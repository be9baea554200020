"""The server as systemd runs it."""

from scripts.local_server import LocalServer
from tests.server.client import eventually, sit


def test_kernels_are_cached_in_the_services_own_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.delenv("CACHE_DIRECTORY", raising=False)
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    with LocalServer(tmp_path) as server:
        sit(server, "shuanglu", seats=["human", "master"])
        assert eventually(lambda: list(tmp_path.glob("numba/*")), seconds=120)
