"""Heaven-Nine's action numbers and observations. A discard is put down one tile at a time."""

from collections.abc import Sequence

from chaguan.core import encoding
from chaguan.core.action import Action, make_action
from chaguan.core.encoding import Encoding, Layout, NamedArrays, Part, add_tiles
from chaguan.core.frozen import Tiles, without
from chaguan.core.game import Game
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS
from chaguan.games.heaven_nine.rules.tiles import COPIES, in_order
from chaguan.games.heaven_nine.rules.tricks import ALL_SETS, best_play
from chaguan.games.heaven_nine.rules.view import HeavenNineView

_KINDS = len(COPIES)
_INDEX = {tile: place for place, tile in enumerate(COPIES)}
_SET_NUMBERS = {tiles: _KINDS + place for place, tiles in enumerate(ALL_SETS)}
_PAIR = 2
_LARGEST_SET = 4
_MOST_TRICKS = HAND_SIZE
_LONG_STREAK = 10


class HeavenNineEncoding(Encoding[HeavenNineView, Tiles]):
    """One number for each tile to put down and each set to play. Progress is the tiles put down."""

    num_actions = _KINDS + len(ALL_SETS)
    layout = Layout(
        Part("hand", (_KINDS,), _PAIR),
        Part("putting_down", (_KINDS,), _PAIR),
        Part("face_down", (_KINDS,), _PAIR),
        Part("unseen", (_KINDS,), _PAIR),
        Part("turn", (SEATS,)),
        Part("dealer", (SEATS,)),
        Part("streak", (1,), _LONG_STREAK),
        Part("won", (SEATS,), HAND_SIZE),
        Part("hand_sizes", (SEATS,), HAND_SIZE),
        Part("leader", (SEATS,)),
        Part("trick_size", (_LARGEST_SET,)),
        Part("led", (_KINDS,), _PAIR),
        Part("best", (_KINDS,), _PAIR),
        Part("best_seat", (SEATS,)),
        Part("last_trick", (1,)),
        Part("shut_out", (1,)),
        Part("shown", (SEATS, _KINDS), _PAIR),
        Part("tricks_leader", (_MOST_TRICKS, SEATS)),
        Part("tricks_shown", (_MOST_TRICKS, SEATS, _KINDS), _PAIR),
        Part("tricks_discarded", (_MOST_TRICKS, SEATS), _LARGEST_SET),
    )

    def texts(self, game: Game) -> Sequence[str]:
        discards = [make_action("discard", tile).text for tile in COPIES]
        return discards + [make_action("play", *tiles).text for tiles in ALL_SETS]

    def steps(self, view: HeavenNineView, progress: Tiles | None) -> dict[int, Action | Tiles]:
        if progress:
            return _discard_steps(view, progress)
        plays = [action for action in view.legal_actions if action.verb == "play"]
        may_discard = len(plays) < len(view.legal_actions)
        steps = _discard_steps(view, ()) if may_discard else {}
        return steps | {_SET_NUMBERS[play.tiles]: play for play in plays}

    def fill(self, parts: NamedArrays, view: HeavenNineView, progress: Tiles | None) -> None:
        rows = encoding.seat_rows(view)
        add_tiles(parts["hand"], _INDEX, without(view.hand, progress or ()))
        add_tiles(parts["putting_down"], _INDEX, progress or ())
        if view.turn is not None:
            parts["turn"][rows[view.turn]] = 1
        parts["dealer"][rows[view.dealer]] = 1
        parts["streak"][0] = view.streak
        parts["won"][rows] = view.won
        parts["hand_sizes"][rows] = view.hand_sizes
        if view.trick:
            lead, best = view.trick[0], best_play(view.trick)
            parts["leader"][rows[lead.seat]] = 1
            parts["trick_size"][lead.size - 1] = 1
            add_tiles(parts["led"], _INDEX, lead.tiles)
            add_tiles(parts["best"], _INDEX, best.tiles)
            parts["best_seat"][rows[best.seat]] = 1
            parts["last_trick"][0] = view.hand_sizes[lead.seat] == 0
            parts["shut_out"][0] = view.shut_out
        for seat, row in enumerate(rows):
            add_tiles(parts["shown"][row], _INDEX, view.stacks[seat] + view.beaten[seat])
        add_tiles(parts["face_down"], _INDEX, view.face_down[encoding.own_seat(view)])
        # The tiles that another seat put face down are not in the view.
        for play in view.trick:
            pile = parts["shown"][rows[play.seat]] if play.face_up else parts["face_down"]
            add_tiles(pile, _INDEX, play.tiles)
        _fill_history(parts, view, rows)
        own = parts["hand"] + parts["putting_down"] + parts["face_down"]
        parts["unseen"][:] = list(COPIES.values()) - own - parts["shown"].sum(axis=0)


def _discard_steps(view: HeavenNineView, put_down: Tiles) -> dict[int, Action | Tiles]:
    """Offer each tile. Even a forced one takes a step, so the count of steps reveals nothing."""
    steps: dict[int, Action | Tiles] = {}
    for tile in without(view.hand, put_down):
        tiles = in_order((*put_down, tile))
        is_whole = len(tiles) == view.trick[0].size
        steps[_INDEX[tile]] = make_action("discard", *tiles) if is_whole else tiles
    return steps


def _fill_history(parts: NamedArrays, view: HeavenNineView, rows: list[int]) -> None:
    """Record each trick apart, as a discard means most beside the set that it did not beat."""
    trick = 0
    for event in view.history:
        row, tiles = rows[event.values["seat"]], event.values.get("tiles", ())
        match event.code:
            case "heaven-nine.led":
                parts["tricks_leader"][trick, row] = 1
                add_tiles(parts["tricks_shown"][trick, row], _INDEX, tiles)
            case "heaven-nine.beat":
                add_tiles(parts["tricks_shown"][trick, row], _INDEX, tiles)
            case "heaven-nine.discarded" | "heaven-nine.discarded-tiles":
                parts["tricks_discarded"][trick, row] = event.values.get("count", len(tiles))
            case "heaven-nine.took":
                trick += 1


ENCODING = HeavenNineEncoding()
