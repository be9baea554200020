"""The three kinds of bot that can enter: a level, a `module:callable`, and an object."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from chaguan.arena.errors import cause_of
from chaguan.arena.global_luck import borrowed_generators, seed_generators
from chaguan.arena.importing import import_bot
from chaguan.arena.sources import Sources, find_sources
from chaguan.bots import LEVELS, Bot, bot
from chaguan.core.action import Action
from chaguan.core.errors import InvalidInput
from chaguan.core.text import fold, fold_name, printable, quote
from chaguan.core.view import View

Choose = Callable[[View], Action | str]
Player = Bot | Choose

_MODULE = re.compile(r"[\w-]+(\.[\w-]+)*")


@dataclass(frozen=True)
class Level:
    """One of Chaguan's own, with a new seed for every deal."""

    level: str
    effort: int | None

    @property
    def name(self) -> str:
        return self.level if self.effort is None else f"{self.level}:{self.effort}"


@dataclass(frozen=True)
class Imported:
    """It travels to the workers as a name and source files, and is imported only there."""

    name: str
    sources: Sources = field(compare=False)

    def load(self, seed: int, ticket: str) -> Player:
        with borrowed_generators():
            # A module may draw numbers as it is imported.
            seed_generators(seed)
            return _as_player(import_bot(self.name, self.sources, ticket), self.name)


@dataclass(frozen=True)
class Given:
    """A `Bot` or a callable that the library was handed."""

    player: Player

    @property
    def name(self) -> str:
        player: Any = self.player
        if isinstance(player, Bot):
            return Level(player.level, player.effort).name
        while isinstance(player, partial):
            player = player.func
        qualified = getattr(player, "__qualname__", type(player).__name__)
        return printable(str(qualified).rpartition("<locals>.")[2])


Entrant = Level | Imported | Given


def is_built_in(entrant: Entrant) -> bool:
    if isinstance(entrant, Given):
        return isinstance(entrant.player, Bot)
    return isinstance(entrant, Level)


def read_entrant(given: object) -> Entrant:
    if not isinstance(given, str):
        return Given(_as_player(given, given))
    # No callable's name starts with a digit, so `master:200` cannot be a module's.
    level, colon, effort = fold(given).partition(":")
    has_number = effort.strip().lstrip("-")[:1].isdecimal()
    if fold_name(level) in LEVELS and (has_number or not colon):
        # `bot` checks the effort, and reads it from digits too.
        checked = bot(level, 0, effort if colon else None)  # type: ignore[arg-type]
        return Level(checked.level, checked.effort)
    return _read_imported(given)


def _read_imported(text: str) -> Imported:
    # Python reads names in this form too, and their letter case matters.
    module, _, attribute = unicodedata.normalize("NFKC", text).partition(":")
    module = module.strip().removeprefix("./").removeprefix(".\\").removesuffix(".py")
    attribute = attribute.strip()
    if not _MODULE.fullmatch(module) or not all(map(str.isidentifier, attribute.split("."))):
        raise InvalidInput("arena.bad-bot", value=quote(text), levels=LEVELS)
    try:
        return Imported(f"{module}:{attribute}", find_sources(module))
    except OSError as error:
        raise InvalidInput("arena.cannot-import", bot=quote(text), cause=cause_of(error)) from None


def _as_player(candidate: object, shown: object) -> Player:
    if isinstance(candidate, type):
        raise InvalidInput("arena.bot-is-class", value=quote(shown))
    if not isinstance(candidate, Bot) and not callable(candidate):
        raise InvalidInput("arena.not-callable", value=quote(shown))
    return candidate
