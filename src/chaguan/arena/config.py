"""What a run plays: a game, its bots, and a seed. A bot is a level, an import path or an object."""

import re
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from chaguan.arena import user_bots
from chaguan.arena.errors import cause_of
from chaguan.arena.user_bots import Sources
from chaguan.bots import LEVELS, Bot, bot
from chaguan.core.action import Action
from chaguan.core.chance import Chance, read_seed
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game, check_game
from chaguan.core.text import fold, fold_name, printable, quote
from chaguan.core.view import View

Choose = Callable[[View], Action | str]
Player = Bot | Choose

_MODULE = re.compile(r"[\w-]+(\.[\w-]+)*")


@dataclass(frozen=True)
class LevelBot:
    """One of Chaguan's own bots, which gets a new seed for every deal."""

    level: str
    effort: int | None

    @property
    def name(self) -> str:
        return self.level if self.effort is None else f"{self.level}:{self.effort}"


@dataclass(frozen=True)
class ImportedBot:
    """A `module:callable`. Workers get its name and source files, and only they import it."""

    name: str
    sources: Sources = field(compare=False)

    def load(self, seed: int, run_id: str) -> "GivenBot":
        with user_bots.global_generators():
            # A module may draw numbers as it is imported.
            user_bots.seed_generators(seed)
            imported = user_bots.import_bot(self.name, self.sources, run_id)
        return GivenBot(_as_player(imported, self.name))


@dataclass(frozen=True)
class GivenBot:
    """A `Bot` or a callable that was passed to `run`."""

    player: Player

    @property
    def name(self) -> str:
        player: Any = self.player
        if isinstance(player, Bot):
            return LevelBot(player.level, player.effort).name
        while isinstance(player, partial):
            player = player.func
        qualified = getattr(player, "__qualname__", type(player).__name__)
        return printable(str(qualified).rpartition("<locals>.")[2])


BotSpec = LevelBot | ImportedBot | GivenBot


def _read_bot(given: object) -> BotSpec:
    """Parse one item of `run`'s `bots`, or raise InvalidInput."""
    if not isinstance(given, str):
        return GivenBot(_as_player(given, given))
    # No callable's name starts with a digit, so `master:200` cannot be a module's.
    level, colon, effort = fold(given).partition(":")
    has_number = effort.strip().lstrip("-")[:1].isdecimal()
    if fold_name(level) in LEVELS and (has_number or not colon):
        # `bot` checks the effort, and reads it from digits too.
        checked = bot(level, 0, effort if colon else None)  # type: ignore[arg-type]
        return LevelBot(checked.level, checked.effort)
    return _read_imported(given)


def _read_imported(text: str) -> ImportedBot:
    # Python normalises identifiers with NFKC too. Letter case matters, so they are not folded.
    module, _, attribute = unicodedata.normalize("NFKC", text).partition(":")
    module = module.strip().removeprefix("./").removeprefix(".\\").removesuffix(".py")
    attribute = attribute.strip()
    if not _MODULE.fullmatch(module) or not all(map(str.isidentifier, attribute.split("."))):
        raise InvalidInput("arena.bad-bot", value=quote(text), levels=LEVELS)
    try:
        return ImportedBot(f"{module}:{attribute}", user_bots.find_sources(module))
    except OSError as error:
        raise InvalidInput("arena.cannot-import", bot=quote(text), cause=cause_of(error)) from None


def _as_player(candidate: object, shown: object) -> Player:
    if isinstance(candidate, type):
        raise InvalidInput("arena.bot-is-class", value=quote(shown))
    if not isinstance(candidate, Bot) and not callable(candidate):
        raise InvalidInput("arena.not-callable", value=quote(shown))
    return candidate


@dataclass(frozen=True)
class RunConfig:
    """Everything that a worker needs to play any deal of a run."""

    game: Game
    bots: tuple[BotSpec, ...]
    """Each bot once, however many seats it has."""
    lineup: tuple[int, ...]
    """Each seat's index in `bots`, before any rotation."""
    seed: int
    run_id: str = field(default_factory=secrets.token_hex)
    """Distinguishes this run from an earlier one on the same workers."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The bots' names. Different bots of one name, such as two lambdas, are numbered."""
        seen: Counter[str] = Counter()
        names = []
        for name in (bot_spec.name for bot_spec in self.bots):
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
        return tuple(names)

    @property
    def has_users_bot(self) -> bool:
        given = [each.player for each in self.bots if isinstance(each, GivenBot)]
        is_imported = any(isinstance(each, ImportedBot) for each in self.bots)
        return is_imported or not all(isinstance(player, Bot) for player in given)

    def seatings(self) -> list[tuple[int, ...]]:
        """List the lineup in every rotation. Each time, every bot moves to the next seat."""
        seats = range(len(self.lineup))
        return [tuple(self.lineup[seat - moved] for seat in seats) for moved in seats]

    def seed_for(self, purpose: str, deal: int) -> int:
        """Return a deal's seed. It depends on no earlier deal, so any worker can play any."""
        return Chance(self.seed, f"arena {purpose} {deal}").seed()


def make_config(game: Game, bots: Sequence[object], seed: int | None) -> RunConfig:
    """Check a run's game, bots and seed. The last bot takes every seat that is left."""
    check_game(game)
    if not isinstance(bots, list | tuple):
        raise InvalidInput("arena.not-a-list", value=quote(bots))
    if not 1 <= len(bots) <= game.num_seats:
        raise InvalidInput("arena.bot-count", found=len(bots), seats=game.num_seats)
    seated = [_read_bot(each) for each in bots]
    seated += seated[-1:] * (game.num_seats - len(seated))
    distinct = [each for seat, each in enumerate(seated) if each not in seated[:seat]]
    lineup = tuple(map(distinct.index, seated))
    return RunConfig(game, tuple(distinct), lineup, read_seed(seed))
