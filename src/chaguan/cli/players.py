"""Players' names. A record keeps those that Chaguan made up in English, whoever plays."""

from collections.abc import Sequence

from chaguan.bots import LEVELS
from chaguan.cli.wording import Entry, translated
from chaguan.locales import ENGLISH, say, speaking


def names_to_record(seat: int, num_seats: int) -> list[str]:
    with speaking(ENGLISH):
        names = [say(f"bot-name.{place}") for place in range(num_seats)]
        names[seat] = say("terminal.you")
    return names


def names_to_show(recorded: Sequence[str]) -> list[str]:
    return [translated(name, _made_up_names(seat)) for seat, name in enumerate(recorded)]


def _made_up_names(seat: int) -> list[Entry]:
    return [
        ("terminal.you", {}),
        (f"bot-name.{seat}", {}),
        ("player", {"number": seat + 1}),
        *(("bot-with-level", {"seat": seat, "level": level}) for level in LEVELS),
    ]
