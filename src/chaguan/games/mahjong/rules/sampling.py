"""Make up a whole state that fits one seat's view, by dealing the unseen tiles at random."""

from collections.abc import Iterator
from itertools import chain

from chaguan.core.action import WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.events import Event, HistoryEntry
from chaguan.core.frozen import Tiles, put, without
from chaguan.core.game import Game
from chaguan.core.hidden_tiles import SECRET_DRAW, Change, guess_draws, unseen
from chaguan.games.mahjong.hands.tiles import ALL_ACTIONS, FLOWERS, SEATS, in_order
from chaguan.games.mahjong.rules import state
from chaguan.games.mahjong.rules.view import MahjongView

_ANSWERS = {action.text: action for action in ALL_ACTIONS}
_CLAIMS = {action.tiles: action for action in ALL_ACTIONS if len(action.tiles) > 1}
# Each event that tells of a draw, and whether that draw was a replacement.
_DRAWS = {
    "mahjong.drew": False,
    "mahjong.drew-tile": False,
    "mahjong.replaced": True,
    "mahjong.replaced-tile": True,
}


def sample(game: Game, view: MahjongView, chance: Chance) -> state.MahjongState:
    out_of_sight = chance.shuffled(unseen(view.rules.copies, view.tiles_seen()).elements())
    pool = (tile for tile in out_of_sight if tile not in FLOWERS)
    hands = view.open_hands or tuple(
        view.hand if seat == view.seat else in_order(next(pool) for _ in range(size))
        for seat, size in enumerate(view.hand_sizes)
    )
    history = _history(view, hands, chance)
    rest = list(pool)
    # No hand holds a flower, so those that are unseen are in the wall.
    if flowers := [tile for tile in out_of_sight if tile in FLOWERS]:
        rest = chance.shuffled(rest + flowers)
    answers, passed_wins = state.NO_ANSWERS, state.NO_TILES
    if view.seat is not None:
        answers = put(answers, view.seat, _ANSWERS[view.answer] if view.answer else None)
        passed_wins = put(passed_wins, view.seat, view.passed_wins)
    return state.MahjongState(
        game=game,
        dealer=view.dealer,
        round_wind=view.round_wind,
        turn=view.leading_seat,
        phase=view.phase,
        hands=hands,
        exposed=view.exposed,
        flowers=view.flowers,
        discards=view.discards,
        wall=tuple(rest[: view.wall_size]),
        wall_start=view.wall_start,
        dice=view.dice,
        latest=_latest(view, hands, history),
        kongs_this_turn=view.kongs_this_turn,
        is_replacement=view.is_replacement,
        flower_wins=view.flower_wins,
        passed_wins=passed_wins,
        answers=answers,
        win=view.win,
        history=history,
    )


def _latest(
    view: MahjongView, hands: tuple[Tiles, ...], history: tuple[HistoryEntry, ...]
) -> str | None:
    """Return the tile that the player on turn has just drawn, claimed or made a kong of."""
    if view.win:
        return view.win.tile
    if view.phase == "asking" or view.turn is None:
        return None
    if view.phase == "robbing":
        return view.offered
    if view.phase == "drawn" and view.turn == view.seat:
        return view.drawn
    is_just_dealt = not any(view.discards) and not any(view.exposed)
    if is_just_dealt and view.turn == view.dealer:
        return None
    if view.phase == "claimed" and view.win_in_sight:
        return view.win_in_sight.tile
    if history and (last := history[-1].private or history[-1].public):
        return last.values.get("tile")
    # A pasted position has no history to say which tile it was.
    return view.exposed[view.turn][-1].tiles[0] if view.phase == "claimed" else hands[view.turn][0]


def _history(
    view: MahjongView, hands: tuple[Tiles, ...], chance: Chance
) -> tuple[HistoryEntry, ...]:
    """Add the other seats' draws and calls to the history, so that their views are whole too."""
    others = [seat for seat in range(SEATS) if seat != view.seat]
    draws = {seat: _guess_draws(view, seat, hands[seat], chance) for seat in others}
    history = []
    on_offer = False
    for event in view.history:
        seat = event.values.get("seat", 0)
        if event.code == "mahjong.called":
            history.append(state.call_event(seat, _ANSWERS[event.values["action"]]))
            continue
        if event.code.startswith("mahjong.barred."):
            history.append(HistoryEntry(None, seat, event))
            continue
        if event.code in _DRAWS:
            tile = event.values.get("tile") or next(draws[seat])
            history.append(state.draw_event(seat, tile, replacement=_DRAWS[event.code]))
        elif on_offer and seat in others and (claim := _claim_behind(event)):
            history += [state.call_event(seat, claim), HistoryEntry(event)]
        else:
            history.append(HistoryEntry(event))
        on_offer = event.code in ("mahjong.discarded", "mahjong.kong-robbed")
    return tuple(history)


def _claim_behind(event: Event) -> Action | None:
    """Return the call that must have come before this public event, if any."""
    if event.code in ("mahjong.won", "mahjong.won-by-robbing"):
        return WIN
    return _CLAIMS[event.values["tiles"]] if event.code == "mahjong.claimed" else None


def _guess_draws(view: MahjongView, seat: int, hand: Tiles, chance: Chance) -> Iterator[str]:
    """Make up the draws, in order, by which the seat could have come to hold `hand`."""
    events = [event for event in view.history if event.values.get("seat") == seat]
    changes = [change for change in map(_change, events) if change is not None]
    # A win on a pung or a chow leaves the winning tile in that group, and not in the hand.
    won = view.win if view.win and view.win.seat == seat else None
    if won is None or won.tile is None or not changes or events[-2].code == "mahjong.claimed":
        return guess_draws(hand, changes, chance)
    hand = without(hand, [won.tile])
    if won.fed_by is not None:
        return guess_draws(hand, changes, chance)
    return chain(guess_draws(hand, changes[:-1], chance), [won.tile])


def _change(event: Event) -> Change | None:
    """Return how everybody saw a concealed hand change in this event, if it did."""
    tile = event.values.get("tile", "")
    match event.code:
        case "mahjong.drew" | "mahjong.replaced":
            return SECRET_DRAW
        case "mahjong.discarded" | "mahjong.added-kong":
            return Change(lost=(tile,))
        case "mahjong.declared-kong":
            return Change(lost=(tile,) * 4)
        case "mahjong.kong-robbed" if event.values["returned"]:
            return Change(gained=event.values["returned"])
        case "mahjong.claimed":
            return Change(lost=without(event.values["tiles"], [tile]))
    return None
