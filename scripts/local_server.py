"""A real `chaguan serve` on loopback, for tests, benchmarks and screenshots."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import httpx

CHAGUAN = (sys.executable, "-m", "chaguan")


class LocalServer:
    """A server in a child process. As a context manager, it runs for the length of the block.

    Its database is the file `database`, unless `db` gives another path or a URL.
    """

    def __init__(
        self, folder: Path, *flags: str, command: Sequence[str] = CHAGUAN, db: str | None = None
    ) -> None:
        self.database = folder / "chaguan.db"
        self.log = folder / "server.log"
        self.port = 0
        self._command = [
            *command,
            "serve",
            "--no-browser",
            "--db",
            db or str(self.database),
            *flags,
        ]

    def start(self) -> None:
        """Start on any free port, or on the same one as before."""
        greeting = self._launch([*self._command, "--port", str(self.port)])
        address = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
        if address is None:
            self._wait_for_the_end()
            raise RuntimeError(f"The server did not start: {self.logged()}")
        self.address, self.port = address[0], int(address[1])
        self.http = httpx.Client(base_url=self.address, trust_env=False, timeout=30)
        try:
            self.http.get("/api/games").raise_for_status()
        except httpx.HTTPError as error:
            self.stop(kill=True)
            raise RuntimeError(f"The server does not answer: {self.logged()}") from error

    def stop(self, *, kill: bool = False) -> None:
        self.http.close()
        if kill:
            self.process.kill()
        else:
            self.process.terminate()
        self._wait_for_the_end()

    def logged(self) -> str:
        return self.log.read_text(encoding="utf-8")

    def _launch(self, command: list[str]) -> str:
        """Start the process, and return the first line that it prints."""
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        with self.log.open("a", encoding="utf-8") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8", env=environment
            )
        return self.process.stdout.readline() if self.process.stdout else ""

    def _wait_for_the_end(self) -> None:
        self.process.communicate(timeout=30)

    def open_table(self, game: str, **fields: Any) -> dict[str, Any]:
        answer = self.http.post("/api/tables", json={"game": game, "pace": "instant", **fields})
        opened: dict[str, Any] = answer.raise_for_status().json()
        return opened

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
