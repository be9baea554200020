"""Results made by hand, for tests of what they add up to."""

from chaguan.club.room.state import Room
from chaguan.club.season.history import History
from chaguan.club.season.results import MatchResult, PlayerResult

DEALS = 4


def result(scores, at=1.0, stake=None, game="mahjong", rules="simple", helped=(), **others):
    """Return a match with these scores by member. Those in `helped` were, in half the deals."""
    players = tuple(
        PlayerResult(
            member=member,
            place=1 + sum(other > score for other in scores.values()),
            score=score,
            balance=score,
            deals=DEALS,
            helped=DEALS // 2 if member in helped else 0,
            figures={},
        )
        for member, score in scores.items()
    )
    return MatchResult("sheet", game, rules, "", at, stake, 0, players)._replace(**others)


def room_of(members, *changes):
    """Return a room of so many members, after these changes."""
    room = Room.opened({"title": "The Chans", "at": 0.0})
    for number in range(1, members + 1):
        member = {"member": number, "name": f"M{number}", "role": "member", "token_hash": None}
        room = room.after({"do": "add-member", **member})
    for change in changes:
        room = room.after({"by": 1, "at": 100.0, **change})
    return room


def history_of(room, *results):
    return History(room, {f"m{number:05}": each for number, each in enumerate(results)})
