"""The file from which a stopped run resumes: its totals so far, and which run they belong to."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import chaguan
from chaguan.arena.config import BotSpec, GivenBot, ImportedBot, RunConfig
from chaguan.arena.result import RunTotals
from chaguan.bots import Bot
from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable
from chaguan.games import folder_of

MAX_CHECKPOINT_MB = 1


class Checkpoint:
    """One run's checkpoint file. `identity` is the result of `identify`."""

    def __init__(self, path: Path, identity: dict[str, Any]) -> None:
        self.path = path
        self.shown = printable(str(path))
        self._identity = identity

    def load(self) -> RunTotals | None:
        """Return the saved totals, or None for a missing or empty file. Refuse another run's."""
        content = self._read()
        self._delete_drafts()
        if not content:
            return None
        saved = _parse_if_intact(content)
        if saved is None:
            raise InvalidInput("arena.not-a-checkpoint", path=self.shown)
        for part, value in self._identity.items():
            if saved["run"].get(part) != value:
                raise InvalidInput("arena.other-run", path=self.shown, part=part)
        return RunTotals.from_json(saved["totals"])

    def save(self, totals: RunTotals) -> None:
        """Replace the file in one step, so that a kill leaves either the old totals or the new."""
        saved = {"run": self._identity, "totals": totals.to_json()}
        text = json.dumps(saved | {"checksum": _checksum(saved)}) + "\n"
        target = self.path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.draft")
        with self._reporting_os_errors("arena.cannot-save"):
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_text(text, encoding="utf-8")
                draft.replace(target)
            finally:
                with suppress(OSError):
                    draft.unlink()

    def _delete_drafts(self) -> None:
        """Delete the drafts of runs that were killed while they saved."""
        target = self.path.resolve()
        draft_name = re.compile(rf"{re.escape(target.name)}\.[0-9]+\.draft")
        with suppress(OSError):
            for file in target.parent.glob("*.draft"):
                if draft_name.fullmatch(file.name):
                    file.unlink()

    def _read(self) -> bytes:
        with self._reporting_os_errors("arena.cannot-load"):
            if not self.path.exists():
                return b""
            # Saving would put a file in the place of a device or a pipe.
            if not self.path.is_file() or self.path.stat().st_size > MAX_CHECKPOINT_MB * 2**20:
                raise InvalidInput("arena.not-a-checkpoint", path=self.shown)
            return self.path.read_bytes()

    @contextmanager
    def _reporting_os_errors(self, code: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InvalidInput(code, path=self.shown, cause=error.strerror) from None


def _parse_if_intact(content: bytes) -> dict[str, Any] | None:
    """Return what was saved, or None if it is not a checkpoint or has been edited."""
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError):
        return None
    if not isinstance(saved, dict):
        return None
    checksum = saved.pop("checksum", None)
    return saved if checksum == _checksum(saved) else None


def _checksum(saved: dict[str, Any]) -> str:
    return digest(json.dumps(saved, sort_keys=True))


def identify(config: RunConfig) -> dict[str, Any]:
    """Return what must match for a saved run to be this one. `arena.differs` words each key."""
    return {
        "game": config.game.name,
        "options": dict(config.game.options),
        "seed": f"{config.seed:x}",
        "bots": [config.names[place] for place in config.lineup],
        "code": [digest(_fingerprint(bot_spec)) for bot_spec in config.bots],
        "chaguan": digest(_own_files(config.game.name)),
    }


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="replace")).hexdigest()[:16]


def _own_files(game: str) -> list[bytes]:
    """Hash the rules, bots and weights that play this game. A version number would miss edits."""
    package = Path(chaguan.__file__).parent
    files = [file for layer in ("core", "bots", "arena") for file in package.glob(f"{layer}/*.py")]
    files += [*folder_of(game).rglob("*.py"), *folder_of(game).glob("bots/weights/*")]
    return [hashlib.sha256(file.read_bytes()).digest() for file in sorted(files)]


def _fingerprint(bot_spec: BotSpec) -> object:
    """Return what identifies a bot besides its name. A callable is known only by its play."""
    if isinstance(bot_spec, ImportedBot):
        return bot_spec.sources.digest
    if isinstance(bot_spec, GivenBot) and isinstance(bot_spec.player, Bot):
        return bot_spec.player.seed
    return None
