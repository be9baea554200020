"""What a lesson's words may claim of a position, each worked out by the game's own rules."""

from dataclasses import replace
from itertools import product

from chaguan import IllegalAction
from chaguan.core.frozen import to_plain
from chaguan.games import mahjong
from chaguan.games.shuanglu.rules.board import BAR, OFF, write_side
from chaguan.games.ta_gou_ta_doi.rules.options import is_complete, rule_set, split
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, value
from chaguan.lessons.lesson import LEARNER


def untrue(claims, state):
    """Each claim that does not hold, with what was found instead."""
    found = {name: to_plain(_find(name, claimed, state)) for name, claimed in claims.items()}
    return {name: value for name, value in found.items() if not _agrees(claims[name], value)}


def _agrees(claimed, found):
    if isinstance(claimed, dict) and "at_least" in claimed:
        return found >= claimed["at_least"]
    if isinstance(claimed, dict) and "at_most" in claimed:
        return found <= claimed["at_most"]
    return claimed == found


def _find(name, claimed, state):
    if name in ABOUT_EACH:
        return {subject: ABOUT_EACH[name](state, subject) for subject in claimed}
    if name in FACTS:
        return FACTS[name](state)
    return getattr(state.view(LEARNER), name)


def _hand(state):
    return state.hands[LEARNER]


def _ruling(state, action):
    try:
        state.read_action(LEARNER, action)
    except IllegalAction as refusal:
        return refusal.code
    return "legal"


def _holders(state, tile):
    return [seat for seat, hand in enumerate(state.hands) if tile in hand]


def _taker(state):
    return [play for play in state.last_trick if play.face_up][-1]


def _mahjong_outs(state):
    seen = state.view(LEARNER).tiles_seen()
    return sum(4 - seen.count(tile) for tile in mahjong.waits(_hand(state)))


def _faan_on(state, tile):
    """If another seat discarded it."""
    return mahjong.score(
        [*_hand(state), tile],
        win=tile,
        exposed=["".join(group.tiles) for group in state.exposed[LEARNER]],
        seat_wind="ESWN"[(LEARNER - state.dealer) % 4],
        round_wind=state.round_wind,
        flowers="".join(state.flowers[LEARNER]),
    ).faan


def _points(state, seat):
    return {point: state.horses[seat][point] for point in range(1, BAR)}


def _shots(state):
    """Of the other side's 36 throws, those with which it could hit."""
    throws = (tuple(sorted(dice, reverse=True)) for dice in product(range(1, 7), repeat=2))
    start = state.game.from_text(state.to_text())
    turns = (replace(start, turn=1, dice=dice).legal_actions(1) for dice in throws)
    return sum(any("*" in action.text for action in actions) for actions in turns)


def _sets(state):
    return split(rule_set(state.game.options), _hand(state))


def _partners(state):
    """The pieces out of sight that would complete the hand."""
    rules, seen = rule_set(state.game.options), state.view(LEARNER).pieces_seen()
    winning = [piece for piece in COPIES if is_complete(rules, (*_hand(state), piece))]
    return sum(COPIES[piece] - seen.count(piece) for piece in winning)


ABOUT_EACH = {
    "rulings": _ruling,
    "holders": _holders,
    "faan_on": _faan_on,
    "has_beam": lambda state, point: state.horses[LEARNER][int(point)] > 1,
}

FACTS = {
    # Heaven-Nine
    "taken_by": lambda state: _taker(state).seat,
    "taken_with": lambda state: " ".join(_taker(state).tiles),
    # Mahjong
    "shanten": lambda state: mahjong.shanten(_hand(state)),
    "waits": lambda state: " ".join(mahjong.waits(_hand(state))),
    "outs": _mahjong_outs,
    "faan": lambda state: dict(state.win.patterns),
    "groups_shown": lambda state: [len(groups) for groups in state.exposed],
    # Shuanglu
    "beams": lambda state: [point for point, count in _points(state, 0).items() if count > 1],
    "lone": lambda state: sum(count == 1 for count in _points(state, 0).values()),
    "outside": lambda state: sum(state.horses[LEARNER][7:]),
    "off": lambda state: [side[OFF] for side in state.horses],
    "hit": lambda state: [side[BAR] for side in state.horses],
    "on": lambda state: [point for point, count in _points(state, 0).items() if count],
    "farthest": lambda state: max(point for point, count in _points(state, 0).items() if count),
    "tallest": lambda state: max(_points(state, 0).values()),
    "start": lambda state: write_side(state.view(LEARNER).layout.start, "bar"),
    "shots": _shots,
    # Ta Gou Ta Doi
    "sets": lambda state: len(_sets(state)[0]),
    "values": lambda state: [value(piece) for piece in _hand(state)],
    "partners": _partners,
}
