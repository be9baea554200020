"""Cutting a connection that has stopped answering.

TCP's own timeouts notice a host that has gone, but not a frozen database or a stuck proxy.
"""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_LOOKS_IN_A_TIMEOUT = 10


class Watchdog:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self._socket: socket.socket | None = None
        self._changing = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._keep_watch, name="storage-watchdog", daemon=True).start()

    def watch(self, descriptor: int | None) -> None:
        """Watch this socket from now on, or none."""
        with self._changing:
            if self._socket:
                self._socket.close()
            # The driver may close its own descriptor, whose number then goes to another socket.
            self._socket = None
            if descriptor is not None:
                self._socket = socket.socket(fileno=socket.dup(descriptor))

    @contextmanager
    def timing(self) -> Iterator[None]:
        self._deadline = time.monotonic() + self._seconds
        try:
            yield
        finally:
            self._deadline = None

    def close(self) -> None:
        self._closed.set()
        self.watch(None)

    def _keep_watch(self) -> None:
        while not self._closed.wait(self._seconds / _LOOKS_IN_A_TIMEOUT):
            with self._changing, suppress(OSError):
                deadline = self._deadline
                if self._socket and deadline is not None and time.monotonic() > deadline:
                    self._socket.shutdown(socket.SHUT_RDWR)
