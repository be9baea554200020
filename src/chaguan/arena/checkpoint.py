"""The file from which a stopped run goes on: which run it is of, and its totals so far."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from chaguan.arena.identity import digest
from chaguan.arena.tally import Totals
from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable

MAX_CHECKPOINT_MB = 1


class Checkpoint:
    def __init__(self, path: Path, identity: dict[str, Any]) -> None:
        self.path = path
        self.shown = printable(str(path))
        self._identity = identity

    def load(self) -> Totals | None:
        """None if there is no file yet, or an empty one. Any file but this run's is refused."""
        content = self._read()
        self._clear_drafts()
        if not content:
            return None
        saved = _intact(content)
        if saved is None:
            raise InvalidInput("arena.not-a-checkpoint", path=self.shown)
        for part, value in self._identity.items():
            if saved["run"].get(part) != value:
                raise InvalidInput("arena.other-run", path=self.shown, part=part)
        return Totals.from_json(saved["totals"])

    def save(self, totals: Totals) -> None:
        """The file is replaced in one step, so a kill leaves either the old totals or the new."""
        saved = {"run": self._identity, "totals": totals.to_json()}
        text = json.dumps(saved | {"checksum": _checksum(saved)}) + "\n"
        target = self.path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.draft")
        with self._explained("arena.cannot-save"):
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_text(text, encoding="utf-8")
                draft.replace(target)
            finally:
                with suppress(OSError):
                    draft.unlink()

    def _clear_drafts(self) -> None:
        """Delete the drafts of runs that were killed while they saved."""
        target = self.path.resolve()
        draft_name = re.compile(rf"{re.escape(target.name)}\.[0-9]+\.draft")
        with suppress(OSError):
            for file in target.parent.glob("*.draft"):
                if draft_name.fullmatch(file.name):
                    file.unlink()

    def _read(self) -> bytes:
        with self._explained("arena.cannot-load"):
            if not self.path.exists():
                return b""
            # Saving would put a file in the place of a device or a pipe.
            if not self.path.is_file() or self.path.stat().st_size > MAX_CHECKPOINT_MB * 2**20:
                raise InvalidInput("arena.not-a-checkpoint", path=self.shown)
            return self.path.read_bytes()

    @contextmanager
    def _explained(self, code: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InvalidInput(code, path=self.shown, cause=error.strerror) from None


def _intact(content: bytes) -> dict[str, Any] | None:
    """What was saved, unless any value has been changed since."""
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
