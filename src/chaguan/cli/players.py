"""Players' names. A record keeps those that Chaguan made up in English, whoever plays."""

from collections.abc import Sequence

from chaguan.bots.names import made_up
from chaguan.core.words import ENGLISH, in_language, say


def names_to_record(seat: int, num_seats: int) -> list[str]:
    with in_language(ENGLISH):
        names = [say(f"bot-name.{place}") for place in range(num_seats)]
        names[seat] = say("terminal.you")
    return names


def names_to_show(recorded: Sequence[str]) -> list[str]:
    return [_in_own_language(name, seat) for seat, name in enumerate(recorded)]


def first_person(recorded: Sequence[str]) -> int:
    """Return the first seat that does not have a bot's name, or else seat 0."""
    for seat, name in enumerate(recorded):
        origin = made_up(name, seat)
        if origin is None or not origin.is_bot:
            return seat
    return 0


def _in_own_language(name: str, seat: int) -> str:
    origin = made_up(name, seat)
    return name if origin is None else say(origin.key, origin.values)
