"""The user's data folder, and records as files."""

import json
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from chaguan.core.errors import InvalidInput
from chaguan.core.record import check_size, read_record_file
from chaguan.core.text import printable

MAX_RECORD_MB = 32


def data_folder() -> Path:
    return user_data_path("chaguan", appauthor=False)


def usual_database() -> str:
    return str(data_folder() / "chaguan.db")


def load_record(path: Path) -> Any:
    shown = _shown(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_RECORD_MB * 2**20 + 1)
    except OSError as error:
        raise InvalidInput("terminal.cannot-read", path=shown, cause=error.strerror) from None
    check_size(len(content), MAX_RECORD_MB, shown)
    return read_record_file(content, shown)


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
