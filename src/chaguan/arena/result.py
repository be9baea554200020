"""A run's totals so far, and the `Result` that is made from them.

The totals are whole numbers, so the order in which batches are added cannot change a last digit.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

from chaguan.arena.config import RunConfig
from chaguan.core.game import Game

# So each bucket's upper edge is 2.2% above its lower one.
_BUCKETS_PER_DOUBLING = 32
_NANOSECONDS_PER_MS = 1_000_000

_NORMAL_95 = 1.959963984540054
# Student's t for 95%, by degrees of freedom: a table for the fewest, and then Fisher's expansion
# in powers of 1/degrees, which is good to four figures.
_STUDENT_95 = {1: 12.7062047, 2: 4.3026527, 3: 3.1824463, 4: 2.7764451, 5: 2.5705818}
_EXPANSION = (_NORMAL_95, 2.3722712, 2.8224986, 2.5558497, 1.5895341)


@dataclass
class BotTotals:
    """One bot's totals over some deals.

    Its gain from a deal is its `returns` in all its seats and all rotations, times the number of
    seats at the table, which makes it whole.
    """

    gains: int = 0
    squared_gains: int = 0
    wins: int = 0
    times: Counter[int] = field(default_factory=Counter)
    """The number of decisions in each bucket of thinking time. Buckets keep the size bounded."""

    def __add__(self, other: "BotTotals") -> "BotTotals":
        return BotTotals(
            self.gains + other.gains,
            self.squared_gains + other.squared_gains,
            self.wins + other.wins,
            self.times + other.times,
        )

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"times": sorted(self.times.items())}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        times = Counter(dict(saved["times"]))
        return cls(saved["gains"], saved["squared_gains"], saved["wins"], times)


@dataclass(frozen=True)
class RunTotals:
    """The totals of some deals: a batch, or a whole run so far."""

    deals: int
    by_bot: tuple[BotTotals, ...]
    """In the order of `RunConfig.bots`."""
    sample: int = 0
    """The sum of a checksum of each sample deal's choices. It shows if the bots have changed."""

    def __add__(self, other: "RunTotals") -> "RunTotals":
        pairs = zip(self.by_bot, other.by_bot, strict=True)
        by_bot = tuple(mine + theirs for mine, theirs in pairs)
        return RunTotals(self.deals + other.deals, by_bot, self.sample + other.sample)

    def to_json(self) -> dict[str, Any]:
        by_bot = [each.to_json() for each in self.by_bot]
        return {"deals": self.deals, "tallies": by_bot, "sample": self.sample}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        by_bot = tuple(map(BotTotals.from_json, saved["tallies"]))
        return cls(saved["deals"], by_bot, saved["sample"])


@dataclass(frozen=True)
class Thinking:
    """One bot's CPU time for a view and a choice, wherever it had more than one legal action."""

    name: str
    decisions: int
    median_ms: float
    p99_ms: float


def bucket_of(nanoseconds: int) -> int:
    return math.ceil(math.log2(max(nanoseconds, 1)) * _BUCKETS_PER_DOUBLING)


def summarise_times(name: str, buckets: Counter[int]) -> Thinking:
    return Thinking(name, buckets.total(), _percentile(buckets, 50), _percentile(buckets, 99))


def _percentile(buckets: Counter[int], percent: int) -> float:
    """Return a percentile in milliseconds, rounded up to its bucket's upper edge."""
    wanted = buckets.total() * percent
    counted = 0
    for bucket in sorted(buckets):
        counted += buckets[bucket]
        if counted * 100 >= wanted:
            return math.exp2(bucket / _BUCKETS_PER_DOUBLING) / _NANOSECONDS_PER_MS
    return 0.0


@dataclass(frozen=True)
class Score:
    """One bot's figures. `mean` is its `returns` from one seat in one play of a deal."""

    name: str
    seats: int
    mean: float
    standard_error: float
    interval: tuple[float, float]
    """The 95% confidence interval of the mean."""
    wins: int
    """The plays that were won from any of its seats."""


@dataclass(frozen=True)
class Result:
    """What `run` returns. Thinking times vary from run to run, so `==` and JSON leave them out."""

    game: Game
    seed: int
    deals: int
    bots: tuple[Score, ...]
    thinking: tuple[Thinking, ...] = field(compare=False, repr=False)

    @property
    def plays(self) -> int:
        """The number of plays: each deal is played once in every rotation of the seats."""
        return self.deals * self.game.num_seats

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            "options": dict(self.game.options),
            "seed": f"{self.seed:x}",
            "deals": self.deals,
            "plays": self.plays,
            "bots": [vars(score) | {"interval": list(score.interval)} for score in self.bots],
        }


def make_result(config: RunConfig, totals: RunTotals) -> Result:
    scores, thinking = [], []
    for place, bot_totals in enumerate(totals.by_bot):
        scores.append(_score(config, place, bot_totals, totals.deals))
        thinking.append(summarise_times(config.names[place], bot_totals.times))
    return Result(config.game, config.seed, totals.deals, tuple(scores), tuple(thinking))


def _score(config: RunConfig, place: int, bot_totals: BotTotals, deals: int) -> Score:
    """Work out a bot's mean and its error. A deal is one sample, as its rotations share luck."""
    seats = config.lineup.count(place)
    scale = seats * config.game.num_seats**2
    mean = bot_totals.gains / (deals * scale)
    spread = deals * bot_totals.squared_gains - bot_totals.gains**2
    error = math.sqrt(spread / ((deals - 1) * (deals * scale) ** 2))
    margin = student_95(deals - 1) * error
    interval = (mean - margin, mean + margin)
    return Score(config.names[place], seats, mean, error, interval, bot_totals.wins)


def student_95(degrees: int) -> float:
    """Return Student's t for a 95% interval, with so many degrees of freedom."""
    if degrees in _STUDENT_95:
        return _STUDENT_95[degrees]
    # Not sum(), whose rounding differs between releases of Python.
    return math.fsum(term / degrees**power for power, term in enumerate(_EXPANSION))
