"""Importing lists of players and score sheets from files, which a worker process parses."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from chaguan.club.files.player_list import preview_players
from chaguan.club.files.preview import ImportChoices, Preview
from chaguan.club.files.sheet_import import import_sheet, preview_sheet
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.words import in_language
from chaguan.service.club.logs import CLUB
from chaguan.service.club.sheets import SheetService
from chaguan.service.context import Client, Context
from chaguan.service.jobs import JobKind, ProcessLimits
from chaguan.service.json_writer import as_json
from chaguan.service.wire import MAX_FILE_MB, ReadUpload, check_language

IMPORTS = JobKind(
    "imports",
    # The memory limit is for a far-off cell that the parser's own check misses: calamine itself
    # refuses a workbook only past 3 GB.
    ProcessLimits(10, "files.too-much-work", "files.failed", memory_mb=768),
    max_pending=16,
    max_pending_per_caller=4,
    busy_code="files.busy",
    busy_names_limit=True,
)

_CHOICES = TypeAdapter(ImportChoices)

T = TypeVar("T")
_Parser = Callable[[bytes, ImportChoices], T]


class Upload(NamedTuple):
    """An upload that is still to be read: the user's choices as JSON, and then the file."""

    read: ReadUpload
    choices_size: int
    """How many of its bytes are the choices."""
    language: str


class ImportService:
    """Shows how a file would be imported, and opens a sheet from one."""

    def __init__(self, context: Context, sheets: SheetService) -> None:
        self._jobs = context.jobs
        self._sheets = sheets

    async def preview_players(self, upload: Upload, client: Client) -> bytes:
        return await self._parse(partial(_preview_json, preview_players), upload, client)

    async def preview_sheet(self, upload: Upload, client: Client) -> bytes:
        return await self._parse(partial(_preview_json, preview_sheet), upload, client)

    async def open_sheet(self, upload: Upload, client: Client) -> dict[str, str]:
        """Open the sheet that the same upload's preview showed. Return its `id` and `token`."""
        imported = await self._parse(import_sheet, upload, client)
        text = await self._jobs.run(CLUB, repr, imported)
        return await self._sheets.open_from(imported, text, client)

    async def _parse(self, parser: _Parser[T], upload: Upload, client: Client) -> T:
        """Run a parser as a job. To bound memory, a file is read only once it has a place."""
        check_language(upload.language)
        with self._jobs.reserve(IMPORTS, client.address):
            content = await upload.read(check_file_size)
            return await self._jobs.run(
                IMPORTS, run_parser, parser, content, upload.choices_size, upload.language
            )


def check_file_size(size: int) -> None:
    if size > MAX_FILE_MB * 2**20:
        raise Refusal("files.too-large", limit=MAX_FILE_MB)


def run_parser(parser: _Parser[T], content: bytes, choices_size: int, language: str) -> T:
    """Give a parser an upload's file and its choices. Run it in a worker process."""
    try:
        choices = _CHOICES.validate_json(content[:choices_size] or b"{}")
    except ValidationError:
        raise InvalidInput("files.bad-choices") from None
    with in_language(language):
        return parser(content[choices_size:], choices)


def _preview_json(parser: _Parser[Preview], content: bytes, choices: ImportChoices) -> bytes:
    """Serialize a preview in the worker, so that the event loop has only to pass it on."""
    return as_json(parser(content, choices))
