"""The signals that ask a process to stop, each of which should let it close its files first."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
STOP_SIGNALS = tuple(signal.Signals[name] for name in _NAMES if hasattr(signal, name))

# Windows' events for a console window that is closed, a user who logs off, and a shutdown.
_CONSOLE_ENDINGS = (2, 5, 6)


class StopRequest:
    """The first signal calls `on_stop`. Later ones must not interrupt the closing."""

    def __init__(self) -> None:
        self.on_stop: Callable[[], None] = _interrupt
        self.is_made = False

    def make(self, *_signal: object) -> None:
        if not self.is_made:
            self.is_made = True
            self.on_stop()


@contextmanager
def orderly_stop() -> Iterator[StopRequest]:
    """Within the block, any stop signal raises KeyboardInterrupt, until `on_stop` is changed."""
    request = StopRequest()
    # `nohup` asks for a hang-up to be ignored.
    wanted = (each for each in STOP_SIGNALS if not _is_ignored_hang_up(each))
    before = {each: signal.signal(each, request.make) for each in wanted}
    try:
        with _console_kept_open():
            yield request
    finally:
        for each, handler in before.items():
            # One more Ctrl+C, while Python exits, would print a traceback.
            signal.signal(each, signal.SIG_DFL if request.is_made else handler)


def _interrupt() -> None:
    raise KeyboardInterrupt


def _is_ignored_hang_up(number: signal.Signals) -> bool:
    return number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN


@contextmanager
def _console_kept_open() -> Iterator[None]:
    """When its console closes, Windows ends a process as soon as the event's handler returns.

    Python's own handler returns at once. This one waits for the block, for as long as Windows
    allows, which is five seconds.
    """
    if sys.platform != "win32":
        yield
        return
    import ctypes

    finished = threading.Event()

    def handle(event: int) -> bool:
        if event not in _CONSOLE_ENDINGS:
            return False
        signal.raise_signal(signal.SIGTERM)
        finished.wait()
        return True

    handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        finished.set()
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
