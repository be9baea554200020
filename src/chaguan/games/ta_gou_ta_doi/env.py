"""Ta Gou Ta Doi's action numbers and observations."""

from chaguan.core.action import WIN, make_action
from chaguan.core.encoding import Layout, NamedArrays, OneStepEncoding, Part, add_tiles, seat_rows
from chaguan.core.hidden_tiles import known_tiles
from chaguan.games.ta_gou_ta_doi.rules.options import MAX_TAKES_IN_A_ROW
from chaguan.games.ta_gou_ta_doi.rules.state import DRAW, TAKE
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

_KINDS = len(COPIES)
_INDEX = {piece: place for place, piece in enumerate(COPIES)}
_MOST_COPIES = max(COPIES.values())
_MOST_SEATS = 4
_LONGEST_STOCK = 21
_PHASES = ("picking", "holding", "over")


class TaGouTaDoiEncoding(OneStepEncoding[TaGouTaDoiView]):
    """One action number for each discard, and one each to take, draw and win."""

    layout = Layout(
        Part("hand", (_KINDS,), _MOST_COPIES),
        Part("drawn", (_KINDS,)),
        Part("offered", (_KINDS,)),
        Part("pile", (_KINDS,), _MOST_COPIES),
        Part("unseen", (_KINDS,), _MOST_COPIES),
        Part("phase", (len(_PHASES),)),
        Part("seats", (_MOST_SEATS,)),
        Part("turn", (_MOST_SEATS,)),
        Part("stock", (1,), _LONGEST_STOCK),
        Part("takes_in_a_row", (1,), MAX_TAKES_IN_A_ROW),
        Part("known", (_MOST_SEATS, _KINDS), _MOST_COPIES),
        Part("taken", (_MOST_SEATS, _KINDS), _MOST_COPIES),
        Part("declined", (_MOST_SEATS, _KINDS), _MOST_COPIES),
        Part("discarded", (_MOST_SEATS, _KINDS), _MOST_COPIES),
        Part("last_discard", (_MOST_SEATS, _KINDS)),
    )

    def fill(self, parts: NamedArrays, view: TaGouTaDoiView, progress: None) -> None:
        rows = seat_rows(view)
        add_tiles(parts["hand"], _INDEX, view.hand)
        add_tiles(parts["drawn"], _INDEX, [view.drawn])
        add_tiles(parts["offered"], _INDEX, [view.offered])
        add_tiles(parts["pile"], _INDEX, view.discards)
        parts["phase"][_PHASES.index(view.phase)] = 1
        parts["seats"][rows] = 1
        if view.turn is not None:
            parts["turn"][rows[view.turn]] = 1
        parts["stock"][0] = view.stock_size
        parts["takes_in_a_row"][0] = view.takes_in_a_row
        _fill_history(parts, view, rows)
        for seat, row in enumerate(rows):
            add_tiles(parts["known"][row], _INDEX, known_tiles(view.changes(seat)))
        seen = parts["hand"] + parts["pile"] + parts["known"][1:].sum(axis=0)
        parts["unseen"][:] = list(COPIES.values()) - seen


def _fill_history(parts: NamedArrays, view: TaGouTaDoiView, rows: list[int]) -> None:
    offered = None
    latest = {}
    for event in view.history:
        if "seat" not in event.values:
            continue
        row = rows[event.values["seat"]]
        match event.code:
            case "ta-gou-ta-doi.discarded":
                offered = latest[row] = event.values["piece"]
                add_tiles(parts["discarded"][row], _INDEX, [offered])
            case "ta-gou-ta-doi.took":
                add_tiles(parts["taken"][row], _INDEX, [event.values["piece"]])
            case "ta-gou-ta-doi.drew" | "ta-gou-ta-doi.drew-piece":
                add_tiles(parts["declined"][row], _INDEX, [offered])
    for row, piece in latest.items():
        parts["last_discard"][row, _INDEX[piece]] = 1


ENCODING = TaGouTaDoiEncoding(*(make_action("discard", piece) for piece in COPIES), TAKE, DRAW, WIN)
