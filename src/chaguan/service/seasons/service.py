"""What members and watchers can see of a room's results. Money is only for the members."""

from typing import Any

from chaguan.service.context import Client, Context
from chaguan.service.jobs import JobKind
from chaguan.service.membership.live_room import RoomVisit
from chaguan.service.seasons import exports, serializers
from chaguan.service.seasons.cache import RATINGS, Snapshots
from chaguan.service.seasons.queries import ExportQuery, MatchesQuery, StandingsQuery
from chaguan.service.wire import CompressedJson, Download, check_known, check_language

EXPORTS = JobKind(
    "season-exports", max_pending=20, max_pending_per_caller=4, busy_code="season.busy"
)


class SeasonService:
    """Shows seasons and members' figures. Seasons and payments are changed by `RoomService`."""

    def __init__(self, context: Context) -> None:
        self._jobs = context.jobs
        self._snapshots = Snapshots(context.jobs)

    async def glance(self, visit: RoomVisit) -> dict[str, Any]:
        """Return the current season's leaders, with the caller's own line and what is `unpaid`."""
        snapshot = await self._snapshots.of(visit)
        glance, member = await snapshot.answer(serializers.glance), visit.caller.member
        if member is None:
            return glance.for_member(None) | {"unpaid": []}
        unpaid = await snapshot.answer(serializers.unpaid)
        return glance.for_member(member.id) | {"unpaid": unpaid.for_member(member.id)}

    async def standings(
        self, visit: RoomVisit, season: int, query: StandingsQuery
    ) -> CompressedJson:
        snapshot = await self._snapshots.of(visit)
        return await snapshot.answer(serializers.standings_json, season, query)

    async def debts(self, visit: RoomVisit, season: int) -> CompressedJson:
        visit.caller.as_member()
        snapshot = await self._snapshots.of(visit)
        return await snapshot.answer(serializers.debts_json, season)

    async def unpaid(self, visit: RoomVisit) -> dict[str, Any]:
        """Return each season in which anybody still owes, with the caller's `own` balance."""
        member = visit.caller.as_member()
        snapshot = await self._snapshots.of(visit)
        unpaid = await snapshot.answer(serializers.unpaid)
        return {"version": snapshot.room.version, "unpaid": unpaid.for_member(member.id)}

    async def matches(self, visit: RoomVisit, query: MatchesQuery) -> CompressedJson:
        snapshot = await self._snapshots.of(visit)
        return await snapshot.answer(serializers.matches_json, query)

    async def ratings(self, visit: RoomVisit) -> CompressedJson:
        snapshot = await self._snapshots.of(visit)
        return await snapshot.answer(serializers.ratings_json, snapshot.rater, kind=RATINGS)

    async def member(self, visit: RoomVisit, member: int, season: int | None) -> CompressedJson:
        """Return a member's figures. The season is by default the current one."""
        snapshot = await self._snapshots.of(visit)
        number = len(snapshot.room.seasons) if season is None else season
        return await snapshot.answer(serializers.member_json, member, number)

    async def export(
        self,
        visit: RoomVisit,
        name: str,
        query: ExportQuery,
        write_time: exports.WriteTime,
        client: Client,
    ) -> Download:
        """Return one of the CSV files. It holds names, so it is never kept for another request."""
        check_known(name, exports.FILES)
        check_language(query.language)
        if name in exports.MONEY_FILES:
            visit.caller.as_member()
        with self._jobs.reserve(EXPORTS, client.address):
            snapshot = await self._snapshots.of(visit)
            shows_money = visit.caller.member is not None

            def write() -> Download:
                history, ratings = snapshot.history(), snapshot.rater.ratings
                export = exports.Export(history, query, write_time, shows_money, ratings)
                return exports.csv_of(name, export)

            return await self._jobs.run(RATINGS if name == "ratings" else EXPORTS, write)
