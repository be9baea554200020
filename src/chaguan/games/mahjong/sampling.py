"""Dealing the unseen tiles so that they fit one seat's view."""

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.events import Event, Told
from chaguan.core.frozen import Tiles, put, without
from chaguan.core.game import Game
from chaguan.core.hidden import SECRET_DRAW, Change, guess_draws, unseen
from chaguan.games.mahjong.actions import CHOWS, KONGS, PUNGS
from chaguan.games.mahjong.options import SEATS
from chaguan.games.mahjong.rules import NO_ANSWERS, MahjongState, called, drew
from chaguan.games.mahjong.tiles import COPIES, in_order
from chaguan.games.mahjong.view import MahjongView

_ANSWERS: dict[str, Action] = {
    action.text: action for action in (PASS, WIN, *CHOWS.values(), *PUNGS.values(), *KONGS.values())
}
_SECRET_DRAWS = ("mahjong.drew", "mahjong.replaced")
_SEEN_DRAWS = ("mahjong.drew-tile", "mahjong.replaced-tile")


def sample(game: Game, view: MahjongView, chance: Chance) -> MahjongState:
    pool = iter(chance.shuffled(unseen(COPIES, view.tiles_seen()).elements()))
    hands = view.open_hands or tuple(
        view.hand if seat == view.seat else in_order(next(pool) for _ in range(size))
        for seat, size in enumerate(view.hand_sizes)
    )
    history = _retell(view, hands, chance)
    turn = view.win.seat if view.win else view.turn
    answers = NO_ANSWERS
    if view.seat is not None and view.answer is not None:
        answers = put(answers, view.seat, _ANSWERS[view.answer])
    return MahjongState(
        game=game,
        dealer=view.dealer,
        turn=view.dealer if turn is None else turn,
        phase=view.phase,
        hands=hands,
        exposed=view.exposed,
        discards=view.discards,
        wall=tuple(next(pool) for _ in range(view.wall_size)),
        wall_start=view.wall_start,
        dice=view.dice,
        latest=_latest(view, history),
        answers=answers,
        win=view.win,
        history=history,
    )


def _latest(view: MahjongView, history: tuple[Told, ...]) -> str | None:
    if view.win:
        return view.win.tile
    if view.phase not in ("drawn", "claimed") or view.turn is None:
        return None
    if history:
        last = history[-1].private or history[-1].public
        return last.values.get("tile") if last else None
    # A pasted position has no history to say which tile of the group was claimed.
    return view.exposed[view.turn][-1].tiles[0] if view.phase == "claimed" else view.drawn


def _retell(view: MahjongView, hands: tuple[Tiles, ...], chance: Chance) -> tuple[Told, ...]:
    """The history with a tile for each secret draw, so that every seat's memory is whole."""
    draws = [
        guess_draws(hands[seat], _changes(view, seat), chance) if seat != view.seat else iter(())
        for seat in range(SEATS)
    ]
    history = []
    for event in view.history:
        if event.code in _SECRET_DRAWS + _SEEN_DRAWS:
            seat = event.values["seat"]
            # The one draw that needs no guess is the last, if it won.
            tile = event.values.get("tile") or next(draws[seat], None) or _winning_tile(view)
            history.append(drew(seat, tile, replacement="replaced" in event.code))
        elif event.code == "mahjong.called":
            history.append(called(event.values["seat"], event.values["action"]))
        else:
            history.append(Told(event))
    return tuple(history)


def _winning_tile(view: MahjongView) -> str:
    return str(view.history[-1].values["tile"])


def _changes(view: MahjongView, seat: int) -> list[Change]:
    """How the table saw another seat's concealed hand change."""
    changes: list[Change] = []
    previous = None
    for event in view.history:
        if event.values.get("seat") != seat:
            continue
        if event.code == "mahjong.won-self-drawn" and previous:
            changes[-1] = Change(gained=(event.values["tile"],))
        elif event.code == "mahjong.won" and previous not in (None, "mahjong.claimed"):
            changes.append(Change(gained=(event.values["tile"],)))
        elif change := _change(event):
            changes.append(change)
        previous = event.code
    return changes


def _change(event: Event) -> Change | None:
    tile = event.values.get("tile", "")
    match event.code:
        case "mahjong.drew" | "mahjong.replaced":
            return SECRET_DRAW
        case "mahjong.discarded" | "mahjong.added-kong":
            return Change(lost=(tile,))
        case "mahjong.declared-kong":
            return Change(lost=(tile,) * 4)
        case "mahjong.claimed":
            return Change(lost=without(event.values["tiles"], [tile]))
    return None
