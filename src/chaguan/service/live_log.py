"""The live log, which a table, a score sheet, a tournament and a room all are.

A log's state is a pure function of its entries. A change is checked with the lock held, then
committed to the store, and only then answered and pushed. Logs are loaded when they are asked for,
and leave memory when they are idle.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from chaguan.core.errors import Refusal
from chaguan.core.text import printable
from chaguan.service.context import Context, Entry, Receipt, RowChange
from chaguan.service.jobs import JobKind
from chaguan.service.lists import Lister, announce, row_changes
from chaguan.service.locks import Locks
from chaguan.service.tokens import Grant, IdempotentRequest, random_id

State = TypeVar("State")

_CHECKS_PER_IDLE_TIME = 5

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LogKind(Generic[State]):
    """How the logs of one kind are named, read and refused."""

    prefix: str
    """It comes before the id in the store, and ends in a hyphen. Only tables have none."""
    fold: Callable[[str, Sequence[Entry]], State]
    """Returns the state of a log, given its id and all its entries."""
    fold_job: JobKind
    missing_code: str
    damaged_code: str
    lister: Lister[State] | None = None

    async def row_changes(
        self, context: Context, public_id: str, before: State | None, after: State | None
    ) -> list[RowChange]:
        """Return how a log's rows change with its state, which is None if there is no log."""
        lister = self.lister
        if lister is None:
            return []
        old, new = (None if each is None else lister.version(each) for each in (before, after))
        if old == new:
            return []
        return await context.jobs.run(self.fold_job, row_changes, lister, public_id, before, after)


class LiveLog(Generic[State]):
    """One log in memory: its state, its lock and its subscribers."""

    def __init__(
        self, context: Context, kind: LogKind[State], public_id: str, state: State, length: int
    ) -> None:
        self.context = context
        self.kind = kind
        self.id = public_id
        self.log_id = kind.prefix + public_id
        self.is_deleted = False
        self.state = state
        self.length = length
        self.lock = asyncio.Lock()
        self.last_used = context.clock.now()
        self._subscribers: set[asyncio.Event] = set()

    @property
    def is_in_use(self) -> bool:
        return bool(self._subscribers) or self.lock.locked()

    @contextmanager
    def subscribed(self) -> Iterator[asyncio.Event]:
        """Keep the log in memory for the block, and give an event that each change sets."""
        changed = asyncio.Event()
        self._subscribers.add(changed)
        try:
            yield changed
        finally:
            self._subscribers.remove(changed)
            self.last_used = self.context.clock.now()

    async def commit(
        self, state: State, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> None:
        """Store the entries, and then take `state`, to which they lead, as the log's state.

        Hold the lock from the check on. Nobody sees a change before it is safely stored.
        """
        self.check_exists()
        if not entries:
            return
        rows = await self.kind.row_changes(self.context, self.id, self.state, state)
        await self.context.store.append(self.log_id, self.length, entries, receipt, rows)
        self.length += len(entries)
        self.take(state)
        announce(self.context, rows)

    def take(self, state: State) -> None:
        """Take the state that the stored log now adds up to, and wake the subscribers."""
        before, self.state = self.state, state
        self.on_commit(before)
        self.notify()

    def check_exists(self) -> None:
        """Refuse a caller who found the log before it was deleted."""
        if self.is_deleted:
            raise Refusal(self.kind.missing_code)

    def on_create(self) -> None:
        """Tell a subclass that the log is new, and was not loaded."""

    def on_commit(self, before: State) -> None:
        """Bring up to date whatever a subclass keeps beside the state."""

    def notify(self) -> None:
        """Wake the subscribers."""
        for changed in self._subscribers:
            changed.set()

    async def updates(self, render: Callable[[], Awaitable[bytes]]) -> AsyncGenerator[bytes, None]:
        """Yield what `render` returns: at once, and then whenever a change makes it different.

        There is no queue, so a slow reader only misses steps. Close the generator to unsubscribe.
        """
        sent = None
        with self.subscribed() as changed:
            while True:
                changed.clear()
                self.check_exists()
                message = await render()
                # A push with nothing new in it would tell a seat that somebody else had answered.
                if message != sent:
                    yield message
                    sent = message
                await changed.wait()

    def close(self) -> asyncio.Task[None] | None:
        """Stop whatever a subclass has running, and return its task, which may be awaited."""
        return None


Live = TypeVar("Live", bound=LiveLog[Any])


class LiveLogs(Generic[State, Live]):
    """All the logs of one kind. However many ask for one at once, it is loaded once.

    `make_live` is `LiveLog`, or a subclass. The ids here are the ones that clients see.
    """

    def __init__(
        self,
        context: Context,
        kind: LogKind[State],
        make_live: Callable[[Context, LogKind[State], str, State, int], Live],
        idle_seconds: float,
    ) -> None:
        self.loaded: dict[str, Live] = {}
        self.grant_lock = asyncio.Lock()
        """Held from looking for a request's receipt to storing it, so that a repeat counts once."""
        self._context = context
        self.kind = kind
        self._make_live = make_live
        self._idle_seconds = idle_seconds
        self._loading: dict[str, asyncio.Task[Live]] = {}
        self._load_locks = Locks()
        """They keep a log from being loaded while it is rewritten or deleted."""
        self._evict_idle()

    async def find(self, public_id: str) -> Live:
        """Return a log, loading it if need be. Refuse one that is missing or damaged."""
        live = self.loaded.get(public_id)
        if live is None:
            if public_id not in self._loading:
                self._loading[public_id] = asyncio.create_task(self._load(public_id))
            live = await asyncio.shield(self._loading[public_id])
        live.last_used = self._context.clock.now()
        return live

    async def find_if_there(self, public_id: str) -> Live | None:
        """Do as `find` does, but return None for a log that is missing."""
        try:
            return await self.find(public_id)
        except Refusal as refusal:
            if refusal.code != self.kind.missing_code:
                raise
            return None

    async def create(
        self,
        request: IdempotentRequest,
        build: Callable[[Grant], Awaitable[tuple[State, Sequence[Entry]]]],
        seat: int = 0,
    ) -> Grant:
        """Make a new log, unless this request has made one before, and return its id and keys.

        `build` returns the first state and entries. It may be slow, for nobody else waits for it.
        """
        store, prefix = self._context.store, self.kind.prefix
        if earlier := await request.earlier_grant(store, prefix):
            return earlier
        grant = Grant(random_id(), seat, request.fresh_keys())
        state, entries = await build(grant)
        async with self.grant_lock:
            if earlier := await request.earlier_grant(store, prefix):
                return earlier
            await self.add(grant.id, state, entries, request.receipt(grant, prefix))
        return grant

    async def add(
        self, public_id: str, state: State, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> None:
        """Store a new log under an id of the caller's choosing, and keep it in memory."""
        context, kind = self._context, self.kind
        rows = await kind.row_changes(context, public_id, None, state)
        await context.store.append(kind.prefix + public_id, 0, entries, receipt, rows)
        self._keep(public_id, state, len(entries)).on_create()
        announce(context, rows)

    async def delete(self, live: Live) -> None:
        """Delete a log for good, and refuse its followers. Hold its lock from the check on."""
        live.check_exists()
        rows = await self.kind.row_changes(self._context, live.id, live.state, None)
        await self._context.store.delete(live.log_id)
        live.is_deleted = True
        self.drop(live)
        live.notify()
        announce(self._context, rows)

    async def readable_entries(self, public_id: str) -> list[Entry]:
        """Return what is left of a log that is damaged."""
        return await self._context.store.readable_entries(self.kind.prefix + public_id)

    async def delete_by_id(self, public_id: str) -> None:
        """Delete a log without loading it. A list that is in memory may keep its rows."""
        async with self._load_locks[public_id]:
            if (live := self.loaded.get(public_id)) is None:
                await self._context.store.delete(self.kind.prefix + public_id)
                return
            async with live.lock:
                if not live.is_deleted:
                    await self.delete(live)

    async def rewrite(
        self, public_id: str, edit: Callable[[Sequence[Entry]], Mapping[int, Entry]]
    ) -> None:
        """Overwrite the entries that `edit` returns, by number. Its rows must stay as they are."""
        async with self._load_locks[public_id]:
            live, context, kind = self.loaded.get(public_id), self._context, self.kind
            async with live.lock if live else asyncio.Lock():
                with _refusing_damage(kind.prefix + public_id, kind.damaged_code):
                    log = await context.store.entries(kind.prefix + public_id)
                    edited = await context.jobs.run(kind.fold_job, edit, log)
                if not edited:
                    return
                await context.store.replace(kind.prefix + public_id, edited)
                if live:
                    log = [edited.get(number, entry) for number, entry in enumerate(log)]
                    live.take(await context.jobs.run(kind.fold_job, kind.fold, public_id, log))

    async def in_memory(self) -> list[Live]:
        """Return the logs in memory, once those that are being loaded have been."""
        if self._loading:
            await asyncio.wait(self._loading.values())
        return list(self.loaded.values())

    def drop(self, live: Live) -> None:
        """Take a log out of memory, as when another writer to the store has changed it."""
        if self.loaded.get(live.id) is live:
            self.loaded.pop(live.id).close()

    async def close(self) -> None:
        """Stop every log that is loading or in memory, and wait until they have stopped."""
        self._next_eviction.cancel()
        for loading in self._loading.values():
            loading.cancel()
        stopping = [live.close() for live in self.loaded.values()]
        await asyncio.gather(*filter(None, stopping), return_exceptions=True)

    async def _load(self, public_id: str) -> Live:
        kind, log_id = self.kind, self.kind.prefix + public_id
        # With a hyphen, a table's id could name a log of another kind.
        is_possible = "-" not in public_id
        try:
            async with self._load_locks[public_id]:
                with _refusing_damage(log_id, kind.damaged_code):
                    log = await self._context.store.entries(log_id) if is_possible else []
                    if not log:
                        raise Refusal(kind.missing_code)
                    state = await self._context.jobs.run(kind.fold_job, kind.fold, public_id, log)
                return self._keep(public_id, state, len(log))
        finally:
            del self._loading[public_id]

    def _keep(self, public_id: str, state: State, length: int) -> Live:
        live = self._make_live(self._context, self.kind, public_id, state, length)
        self.loaded[public_id] = live
        return live

    def _evict_idle(self) -> None:
        """Drop the logs that nobody has used for `idle_seconds`, and plan the next look."""
        clock = self._context.clock
        since = clock.now() - self._idle_seconds
        for public_id, live in list(self.loaded.items()):
            if live.last_used < since and not live.is_in_use:
                self.loaded.pop(public_id).close()
        interval = self._idle_seconds / _CHECKS_PER_IDLE_TIME
        self._next_eviction = clock.call_later(interval, self._evict_idle)


@contextmanager
def _refusing_damage(log_id: str, code: str) -> Iterator[None]:
    """Turn an error in reading or folding a log into one refusal."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        # The rules refuse a damaged entry with a subclass. This is the store's, or our own.
        if type(error) is Refusal:
            raise
        # The cause could name a hidden tile, so it goes to the server's log and not to the client.
        _log.error("Log %s cannot be read: %s", log_id, printable(str(error)))
        raise Refusal(code) from None
