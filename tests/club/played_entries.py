"""The score sheet entries for a deal that was played in the library."""

from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.scoring import ways_to_win


def entries_for(state):
    return [*_ENTRIES_BY_GAME[state.game.name](state)]


def _winner_alone(state):
    yield {"kind": "draw"} if state.winner is None else {"kind": "win", "winner": state.winner}


def _heaven_nine(state):
    for event in state.view(None).history:
        if event.code == "heaven-nine.collected":
            yield {"kind": "bonus", "seat": event.values["seat"], "bonus": event.values["kind"]}
    outcome = state.outcome._asdict()
    yield {name: outcome[name] for name in ("winner", "won", "endings", "caught_seat")}


def _mahjong(state):
    win = state.win
    if win is None or win.faan is None:
        yield from _winner_alone(state)
        return
    details = {"fed_by": win.fed_by, "faan": win.faan, "liable": win.liable}
    yield {"winner": win.seat, "by_flowers": win.is_by_flowers, **details}


def _shuanglu(state):
    for gain in state.gained:
        yield {"kind": "gain", "seat": gain.seat, "gain": gain.kind}
    if state.winner is None:
        return
    announced = state.payments[-1].working[0]
    way = {
        "shuanglu.single-win": "single",
        "shuanglu.double-win": "double",
        "shuanglu.double-win-no-pattern": "no-pattern",
        "shuanglu.gain": announced.values.get("kind"),
    }[announced.code]
    ways = ways_to_win(rule_set(state.game.options))
    assert way in ways
    yield {"winner": state.winner, "way": way if len(ways) > 1 else None}


_ENTRIES_BY_GAME = {
    "heaven-nine": _heaven_nine,
    "mahjong": _mahjong,
    "shuanglu": _shuanglu,
    "ta-gou-ta-doi": _winner_alone,
}
