"""For a child process: reading what its parent sends, and ending when the parent does."""

import os
import pickle
import threading
from queue import SimpleQueue
from typing import Any, BinaryIO


def follow_parent() -> SimpleQueue[Any]:
    """Queue each object that the parent pickles to standard input, which must be a pipe.

    The system closes the pipe when the parent ends, even by `kill -9`. This process then exits
    at once, whatever it is doing.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    # On Windows, a library that looked at standard input as it loaded would wait for the read.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    received: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read_until_closed, args=[pipe, received], daemon=True).start()
    return received


def _read_until_closed(pipe: BinaryIO, received: SimpleQueue[Any]) -> None:
    try:
        while True:
            received.put(pickle.load(pipe))
    finally:
        os._exit(1)
