"""The records that pages are looking at, from tables and from files, and the work done on them."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from chaguan.core.errors import Refusal
from chaguan.server.executors import BackRoom
from chaguan.service.review.cache import Shelf
from chaguan.service.review.records import DEAL_SECONDS, Player, Record, record_in, record_of
from chaguan.service.tables.state import Table

FILE = "file-"
"""How a file's id begins. The rest is its hash, so a file that is sent again has the same id."""
KEPT_MB = 32
FILE_SECONDS = 120
"""Of processor time, to check a file."""
_USUAL_FILE_SECONDS = 3
_SMALLEST_BYTES = 16 * 1024
# Long files all count as one address, and so cannot take every place in the line of files.
_ALL_TOGETHER = "long files"

T = TypeVar("T")


class Archive:
    def __init__(self) -> None:
        self._records = Shelf[Record](KEPT_MB * 2**20, _room_taken_by)
        # Slow work has rooms of its own, or it would keep everybody's quick work waiting.
        self._deal_room = BackRoom()
        self._file_room = BackRoom()
        self._long_file_room = BackRoom()

    async def take_in(
        self, read: Callable[[], Awaitable[bytes]], name: str, language: str, address: str | None
    ) -> str:
        """Check a file, and give its id. It is read only when it has a place in line."""
        with self._file_room.place_in_line(address):
            content = await read()
            file_id = FILE + (await asyncio.to_thread(hashlib.sha256, content)).hexdigest()[:32]
            if self._records.get(file_id) is None:
                record = await self._checked(partial(record_in, content, name, language))
                self._records.put(file_id, record)
        return file_id

    def of_file(self, file_id: str) -> Record:
        if (record := self._records.get(file_id)) is None:
            raise Refusal("review.no-file")
        return record

    async def of_table(self, table: Table) -> Record:
        key = (table.id, table.deals_played)
        if (record := self._records.get(key)) is None:
            players = [Player(seat.kind, seat.name) for seat in table.seats]
            record = await asyncio.to_thread(record_of, table.match, players, table.timing.pace)
            self._records.put(key, record)
        return record

    async def work_on_a_deal(self, job: Callable[[], T], address: str | None) -> T:
        with self._deal_room.place_in_line(address):
            return await self._deal_room.run(job, DEAL_SECONDS)

    def close(self) -> None:
        self._file_room.close()
        self._long_file_room.close()
        self._deal_room.close()

    async def _checked(self, check: Callable[[], Record]) -> Record:
        """Its size does not say how long a file takes: a move with three dice costs far more."""
        try:
            return await self._file_room.run(check, _USUAL_FILE_SECONDS)
        except Refusal as refusal:
            if refusal.code != "review.too-much-work":
                raise
        with self._long_file_room.place_in_line(_ALL_TOGETHER):
            return await self._long_file_room.run(check, FILE_SECONDS)


def _room_taken_by(record: Record) -> int:
    return max(record.size, _SMALLEST_BYTES)
