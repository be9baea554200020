"""Read a file that is brought into a room: a score sheet, or the record of a match.

Both readers run in a worker process, and return a `MatchFile`.
"""

import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from chaguan.club.files.preview import ImportChoices, ImportedSheet, Outcome, Preview
from chaguan.club.files.sheet_import import read_sheet
from chaguan.club.season import counting
from chaguan.club.season.fingerprints import (
    Fingerprint,
    digest,
    fingerprint_of_match,
    fingerprint_of_sheet,
)
from chaguan.club.season.results import MatchResult
from chaguan.club.totals import summarise
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.match import finished_deals
from chaguan.core.words import in_language, say
from chaguan.service.json_writer import as_json
from chaguan.service.review import records
from chaguan.service.review.records import CheckedRecord
from chaguan.service.tables.seats import HUMAN

_START_BYTES = 1024
_BACKUP_START = re.compile(rb'\s*\{\s*"format"\s*:\s*"chaguan-backup"')
# JSON's first letter, after any byte order mark. In UTF-16 every other byte is zero.
_JSON_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*\{[\s\0]*[\"}]")
_RECORD_DEALS = re.compile(rb'"deals"\s*:\s*\[')


class FilePlayer(NamedTuple):
    name: str | None
    """None for a bot, and for a person who gave none."""
    label: str
    """What to call them meanwhile."""
    total: int
    is_bot: bool = False


class CountedRecord(NamedTuple):
    record: CheckedRecord
    result: MatchResult
    """Its players' `member` is their seat, since nobody has said yet who they are."""


class FileMatch(NamedTuple):
    """The match in a file."""

    game: str
    options: FrozenDict
    players: Sequence[FilePlayer]
    fingerprint: Fingerprint
    content_hash: str
    """It is the same however the file was saved, and whatever its players are called."""
    content: ImportedSheet | CountedRecord


class MatchFile(NamedTuple):
    """What a page shows of a file, and its match if there is nothing to put right first."""

    preview: dict[str, bytes]
    """Each field of a `Preview`, as JSON."""
    problem: str
    match: FileMatch | None


def is_record(content: bytes) -> bool:
    """Say whether a file begins as a record does. Refuse the pocket's backup."""
    start = unpacked = content[:_START_BYTES]
    with suppress(zlib.error):
        unpacked = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(start, _START_BYTES)
    if _BACKUP_START.match(unpacked):
        raise InvalidInput("bring-in.backup")
    return bool(_JSON_START.match(start) or _RECORD_DEALS.search(start))


def read_sheet_file(content: bytes, choices: ImportChoices) -> MatchFile:
    preview, imported = read_sheet(content, choices)
    if imported is None or preview.problem:
        return _match_file(preview, None)
    sheet, summary = imported.sheet, summarise(imported.sheet, imported.entries)
    fingerprint = fingerprint_of_sheet(summary, imported.origin)
    if not fingerprint.length:
        preview.problem = say("bring-in.no-scores")
        return _match_file(preview, None)
    players = list(map(FilePlayer, sheet.players, sheet.players, summary.totals))
    content_hash = digest(imported.origin, [line.scores for line in summary.lines])
    match = FileMatch(sheet.game.name, sheet.options, players, fingerprint, content_hash, imported)
    return _match_file(preview, match)


def read_record_file(content: bytes, name: str, language: str) -> MatchFile:
    """Check every move of a record, and count it. Reasons are worded in `language`."""
    match, record = records.replay_file(content, name, language)
    seats = [seat if each.kind == HUMAN else None for seat, each in enumerate(record.players)]
    if seats.count(None) == len(seats):
        raise InvalidInput("bring-in.only-bots")
    tallies = [counting.tally_by_replay(match.game, deal) for deal in finished_deals(match)]
    result = counting.table_result("record", match, tallies, seats, title="", at=0)
    with in_language(language):
        players = [
            FilePlayer(player.name, _label(player, seat), total, player.kind != HUMAN)
            for seat, (player, total) in enumerate(zip(record.players, match.totals, strict=True))
        ]
    nameless = record._replace(players=tuple(each._replace(name=None) for each in record.players))
    found = FileMatch(
        game=record.game,
        options=record.options,
        players=players,
        fingerprint=fingerprint_of_match("record", match),
        content_hash=digest(record.deals),
        content=CountedRecord(nameless, result),
    )
    outcome = Outcome([player.label for player in players], match.totals)
    preview = Preview(ImportChoices(), outcomes={"entries": outcome}, reading="entries")
    return _match_file(preview, found)


def _label(player: records.Player, seat: int) -> str:
    if player.kind != HUMAN:
        return say(f"bot-name.{seat}")
    return player.name or say("player", {"number": seat + 1})


def _match_file(preview: Preview, match: FileMatch | None) -> MatchFile:
    shown = {name: as_json(each) for name, each in vars(preview).items() if name[0] != "_"}
    return MatchFile(shown, preview.problem, match)
