"""The lines of history that take some choosing: draws, calls, and wins made or barred."""

from chaguan.core.action import Action
from chaguan.core.events import HistoryEntry, announce, event
from chaguan.games.mahjong.rules.wins import Win


def drew(seat: int, tile: str, *, replacement: bool) -> HistoryEntry:
    code = "mahjong.replaced" if replacement else "mahjong.drew"
    return HistoryEntry(event(code, seat=seat), seat, event(f"{code}-tile", seat=seat, tile=tile))


def called(seat: int, claim: Action) -> HistoryEntry:
    """Only the caller knows of a claim until it is carried out."""
    return HistoryEntry(
        None, seat, event("mahjong.called", seat=seat, action=claim.text, verb=claim.verb)
    )


def barred(win: Win, why: str, min_faan: int) -> HistoryEntry:
    """A seat whose hand is complete, and may not win, hears why. Nobody else does."""
    values = {"seat": win.seat, "tile": win.tile, "faan": win.faan, "min_faan": min_faan}
    return HistoryEntry(None, win.seat, event(f"mahjong.barred.{why}", **values))


def won(win: Win, rules: str, flowers: int) -> HistoryEntry:
    """`flowers` is how many the winner has shown."""
    values = {"seat": win.seat, "rules": rules}
    if win.is_by_flowers:
        return announce("mahjong.won-by-flowers", count=flowers, **values)
    if win.robbed:
        return announce("mahjong.won-by-robbing", tile=win.tile, fed_by=win.fed_by, **values)
    if win.fed_by is not None:
        return announce("mahjong.won", tile=win.tile, fed_by=win.fed_by, **values)
    if win.tile is not None:
        return announce("mahjong.won-self-drawn", tile=win.tile, **values)
    return announce("mahjong.won-as-dealt", **values)
