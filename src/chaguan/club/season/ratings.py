"""Each member's rating in each game, from their places in all the room's matches.

The model is openskill's Bradley-Terry, which reads a match as a contest between each pair of its
players. Its default, Plackett-Luce, is still almost as unsure after ten matches as before them.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from chaguan.club.season.history import was_mostly_helped
from chaguan.club.season.results import MatchResult

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

# These are openskill's defaults, times 30 and centred on 1500, so that a gap reads as in chess.
START = 1500.0
START_SIGMA = 250.0
BETA = 125.0
TAU = 2.5

SIGMAS_SHOWN = 2
MATCHES_FOR_A_RANK = 5
MATCHES_BETWEEN_CHECKPOINTS = 250


class Rating(NamedTuple):
    """A player's estimated strength, and the standard deviation of that estimate."""

    mu: float = START
    sigma: float = START_SIGMA
    matches: int = 0

    @property
    def uncertainty(self) -> int:
        """How far either way the true strength may well be."""
        return round(SIGMAS_SHOWN * self.sigma)


Ratings = Mapping[tuple[str, int], Rating]
"""By game and member."""


class RatedMatches(NamedTuple):
    """The ratings after some matches, with checkpoints from which to rate them again.

    So a new result costs one rating, and a correction only those of the matches since.
    """

    results: Sequence[MatchResult] = ()
    checkpoints: tuple[tuple[int, Ratings], ...] = ((0, {}),)
    """Each is a count of matches and the ratings after them. The last has all the matches."""

    @property
    def ratings(self) -> Ratings:
        return self.checkpoints[-1][1]

    def updated(self, results: Sequence[MatchResult]) -> "RatedMatches":
        """Rate these matches, which are oldest first, taking over what is still true."""
        pairs = enumerate(zip(self.results, results, strict=False))
        differing = (count for count, (old, new) in pairs if old is not new and old != new)
        unchanged = next(differing, min(len(self.results), len(results)))
        usable = [each for each in self.checkpoints if each[0] <= unchanged]
        done, ratings = usable[-1][0], dict(usable[-1][1])
        checkpoints = [each for each in usable if each[0] % MATCHES_BETWEEN_CHECKPOINTS == 0]
        for count, result in enumerate(results[done:], done + 1):
            _rate(ratings, result)
            if count % MATCHES_BETWEEN_CHECKPOINTS == 0:
                checkpoints.append((count, dict(ratings)))
        if checkpoints[-1][0] < len(results):
            checkpoints.append((len(results), ratings))
        return RatedMatches(results, tuple(checkpoints))


class RatingRow(NamedTuple):
    """A line of one game's list of ratings."""

    member: int
    rating: Rating
    rank: int | None
    """None until the member has played enough. Those whose ratings read alike share a rank."""


def ranked(ratings: Ratings) -> dict[str, list[RatingRow]]:
    """Return each game's ratings, the highest first.

    Those with too few matches for a rank come last, the nearest to one first, so that one lucky
    win never heads a list.
    """
    by_game: dict[str, list[RatingRow]] = {}
    first_with: dict[tuple[str, int], int] = {}
    for (game, member), rating in sorted(ratings.items(), key=_listing_order):
        rows = by_game.setdefault(game, [])
        rank = None
        if rating.matches >= MATCHES_FOR_A_RANK:
            rank = first_with.setdefault((game, round(rating.mu)), len(rows) + 1)
        rows.append(RatingRow(member, rating, rank))
    return by_game


def _listing_order(rated: tuple[tuple[str, int], Rating]) -> tuple[int, float, tuple[str, int]]:
    game_and_member, rating = rated
    return -min(rating.matches, MATCHES_FOR_A_RANK), -rating.mu, game_and_member


def _rate(ratings: dict[tuple[str, int], Rating], result: MatchResult) -> None:
    model, newcomer = _model(), Rating()
    before = [ratings.get((result.game, player.member), newcomer) for player in result.players]
    teams = [[model.rating(old.mu, old.sigma)] for old in before]
    after = model.rate(teams, ranks=[player.place for player in result.players])
    for player, old, (new,) in zip(result.players, before, after, strict=True):
        kept = old if new.mu > old.mu and was_mostly_helped(player) else new
        ratings[result.game, player.member] = Rating(kept.mu, kept.sigma, old.matches + 1)


@cache
def _model() -> "BradleyTerryFull":
    # The pocket has no rooms, and so no openskill.
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(mu=START, sigma=START_SIGMA, beta=BETA, tau=TAU)
