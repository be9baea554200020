"""The queries of the requests for a room's results. A filter that is left out lets all pass."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from chaguan.club.room.season_changes import MAX_COUNTED
from chaguan.club.room.state import League
from chaguan.core.words import ENGLISH

MINUTES_IN_A_DAY = 24 * 60

_Name = Annotated[str, Field(max_length=100)]
_Count = Annotated[int, Field(ge=1, le=MAX_COUNTED)]


class _Query(BaseModel):
    # A query is a part of the key under which its answer is kept.
    model_config = ConfigDict(frozen=True)


class _LeagueQuery(_Query):
    by: Literal["total", "average", "best"] | None = None
    best: _Count | None = None
    minimum: _Count | None = None

    def league(self, own: League) -> League:
        """Return a season's own league, with whatever is asked for in its place."""
        return League(self.by or own.by, self.best or own.best, self.minimum or own.minimum)


class StandingsQuery(_LeagueQuery):
    """If the season has no match of that game and rule set, the nearest that it has is shown."""

    game: _Name | None = None
    rules: _Name | None = None


class MatchesQuery(_Query):
    season: int | None = None
    member: int | None = None
    page: Annotated[int, Field(ge=1)] = 1


class ExportQuery(_LeagueQuery):
    season: int | None = None
    language: _Name = ENGLISH
    zone: _Name = ""
    """The reader's time zone, such as `Asia/Hong_Kong`."""
    utc_offset: Annotated[int, Field(gt=-MINUTES_IN_A_DAY, lt=MINUTES_IN_A_DAY)] = 0
    """In minutes east. It serves where the server does not know the zone."""
