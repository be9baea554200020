"""The user's data folder, and records as files."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable, quote

MAX_RECORD_MB = 32


def data_folder() -> Path:
    return user_data_path("chaguan", appauthor=False)


def load_record(path: Path) -> Any:
    """The JSON in a file, saved as UTF-8 or UTF-16, with or without a BOM."""

    def without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1:
                raise InvalidInput("terminal.duplicate-key", path=_shown(path), name=quote(name))
        return dict(pairs)

    try:
        with path.open("rb") as file:
            content = file.read(MAX_RECORD_MB * 2**20 + 1)
    except OSError as error:
        raise InvalidInput(
            "terminal.cannot-read", path=_shown(path), cause=error.strerror
        ) from None
    if len(content) > MAX_RECORD_MB * 2**20:
        raise InvalidInput("terminal.file-too-large", path=_shown(path), limit=MAX_RECORD_MB)
    try:
        return json.loads(content, object_pairs_hook=without_duplicates)
    except InvalidInput:
        raise
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise InvalidInput("terminal.not-json", path=_shown(path), **place) from None
    except UnicodeDecodeError:
        raise InvalidInput("terminal.not-text", path=_shown(path)) from None
    except (RecursionError, ValueError):
        raise InvalidInput("terminal.too-deep", path=_shown(path)) from None


def check_can_create(path: Path) -> None:
    """Find out before the match, and not after it, that its record could not be saved."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise InvalidInput("terminal.file-exists", path=_shown(path))
        path.touch()
        path.unlink()
    except OSError as error:
        raise _cannot_write(path, error) from None


def save_record(path: Path, record: dict[str, Any]) -> None:
    """Replace the file in one step, so that a failure leaves the earlier deals as they were."""
    draft = path.with_name(f"{path.name}.draft")
    try:
        draft.write_text(json.dumps(record, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> InvalidInput:
    return InvalidInput("terminal.cannot-write", path=_shown(path), cause=error.strerror)


def _shown(path: Path) -> str:
    return printable(str(path))
