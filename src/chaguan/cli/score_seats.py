"""What `chaguan score` calls the players, in any game: by their winds."""

from chaguan.core.errors import InvalidInput
from chaguan.core.text import fold, quote
from chaguan.core.words import say
from chaguan.games.mahjong.rules.options import WINDS, wind_option

_NUMBERS = [str(seat) for seat in range(len(WINDS))]


def read_seat(typed: str) -> int:
    """`S`, `south`, `南`, `南家` or `1`."""
    word = fold(typed).rstrip("家位風风圈")
    if word in _NUMBERS:
        return int(word)
    try:
        return WINDS.index(str(wind_option("seat").read(word)))
    except InvalidInput:
        raise InvalidInput("score.bad-seat", value=quote(typed)) from None


def seat_names() -> list[str]:
    return [say(f"mahjong.wind.{seat}") for seat in range(len(WINDS))]
