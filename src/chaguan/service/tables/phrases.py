"""What players can say to each other. Each reads a phrase in their own language."""

import time
from collections import defaultdict, deque
from typing import NamedTuple

from chaguan.core.errors import Refusal

PHRASES = (
    "hello",
    "good-luck",
    "well-played",
    "thank-you",
    "so-close",
    "oops",
    "your-turn",
    "one-moment",
    "i-am-back",
    "one-more",
    "good-game",
    "goodbye",
)
MAX_A_MINUTE = 12


class Said(NamedTuple):
    phrase: str
    at: float


class TableTalk:
    """Each seat's latest phrase. Talk is not stored."""

    def __init__(self) -> None:
        self.latest: dict[int, Said] = {}
        self._times: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=MAX_A_MINUTE))

    def hear(self, seat: int, phrase: str) -> None:
        times, now = self._times[seat], time.monotonic()
        if len(times) == MAX_A_MINUTE and now - times[0] < 60:
            raise Refusal("server.too-many-phrases", limit=MAX_A_MINUTE)
        times.append(now)
        self.latest[seat] = Said(phrase, round(time.time(), 3))
