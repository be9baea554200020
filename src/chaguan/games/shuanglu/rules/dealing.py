"""Make a state: from a seed, a chosen board, a position's text or a view."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from chaguan.core.chance import Chance, read_seed
from chaguan.core.deal import BY_LOT, Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.events import HistoryEntry
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import Option, read_options
from chaguan.core.position import Position, check_possible
from chaguan.core.text import fold, read_list, read_number
from chaguan.games.shuanglu.rules.board import BAR, OFF, PALACE, Board, Side, read_side
from chaguan.games.shuanglu.rules.options import BLACK, CONDITIONS, SIDES, check_options, rule_set
from chaguan.games.shuanglu.rules.scoring import LIFTED_HEAD, Gain, tokens_by_kind
from chaguan.games.shuanglu.rules.state import ShuangluState, ThrowStream, moved, throw_stream
from chaguan.games.shuanglu.rules.turns import Step, after_steps, wins, wins_at_once
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.rules.view import ShuangluView


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    """Check the handicaps, and draw lots for the first throw unless it is given."""
    chosen = read_options(CONDITIONS, given, game.options)
    check_options(chosen)
    settled = {name: value for name, value in chosen.items() if value}
    if settled["first"] == BY_LOT:
        settled["first"] = Chance(seed, "lot").choice(SIDES)
    return FrozenDict(settled)


def luck(game: Game, seed: int) -> Luck:
    return Luck(seed)


def start(game: Game, luck: Luck, conditions: FrozenDict) -> ShuangluState:
    if luck.tiles:
        raise InvalidInput("wrong-total", found=len(luck.tiles), expected=0)
    variant = rule_set(game.options)
    white = variant.starting_side
    return ShuangluState(
        game=game,
        horses=(white, _with_handicaps(white, conditions)),
        turn=SIDES.index(conditions["first"]),
        stream=throw_stream(variant, luck.seed, luck.throws),
        one_horse="one_horse" in conditions,
    ).begin_turn()


def _with_handicaps(side: Side, conditions: FrozenDict) -> Side:
    board = Board(side, side)
    moves = []
    if "third_beam" in conditions:
        moves.append((24, 22))
    if pips := conditions.get("pips"):
        is_free = not board.enemies_on(13 - pips)
        point = 13 if is_free else 8 if side[8] else 6
        moves.append((point, point - pips))
    if "one_horse" in conditions:
        moves.append((13, OFF))
    for point, end in moves:
        board = after_steps(board, [Step(point, end, point - end, hits=False)])
    return board.own


def setup(
    game: Game, horses: Sequence[str], turn: int = 0, dice: Sequence[str] = (), seed: int = 0
) -> ShuangluState:
    return _before_the_throw(game, horses, turn, dice, seed).begin_turn()


def _before_the_throw(
    game: Game, horses: Sequence[str], turn: int, dice: Sequence[str], seed: int
) -> ShuangluState:
    variant = rule_set(game.options)
    sides = tuple(
        read_side(text, variant.horses, variant.waiting_place)
        for text in read_list(horses, "horses", len(SIDES))
    )
    _check_board(variant, *sides)
    throws = dice if isinstance(dice, list | tuple) else fold(dice).split()
    # A pattern that pays each time has been made if it stands. One that pays once is still owed.
    pattern = variant.pattern if variant.pattern and variant.pattern.reward == "token" else None
    return ShuangluState(
        game=game,
        horses=sides,
        turn=read_number(turn, "turn", 0, 1),
        stream=throw_stream(variant, read_seed(seed), throws),
        won_by=next((seat for seat, side in enumerate(sides) if wins_at_once(variant, side)), None),
        made=tuple(bool(pattern and pattern.standing(side)) for side in sides),
    )


def read_position(game: Game, position: Position) -> ShuangluState:
    variant = rule_set(game.options)
    horses = position.by_seat("horses", len(SIDES))
    dice = position.text("dice")
    state = _before_the_throw(game, horses, position.number("turn", 1), [dice] if dice else [], 0)
    gained = tuple(_read_gain(variant, text) for text in position.text("gained").split())
    made = position.flags_by_seat("made", len(SIDES))
    winner = position.optional_number("winner", 1)
    state = replace(
        state,
        gained=gained,
        made=tuple(written or stands for written, stands in zip(made, state.made, strict=True)),
        one_horse=position.flag("one_horse"),
        won_by=state.won_by if winner is None else winner,
    )
    _check_gains_and_winner(variant, state)
    return replace(state if position.flag("over") else state.begin_turn(), history=())


def _read_gain(variant: Variant, text: str) -> Gain:
    """Parse a gain: `gaps@1` means that Black gained a token for that pattern."""
    kinds = tuple(tokens_by_kind(variant))
    if not kinds:
        raise InvalidInput("impossible-field", name="gained")
    kind, _, seat = text.partition("@")
    return Gain(read_number(seat, "gained", 0, 1), str(Option("gained", None, kinds).read(kind)))


def _check_gains_and_winner(variant: Variant, state: ShuangluState) -> None:
    """Raise InvalidInput if a position's gains, handicap or winner do not fit its board."""
    pattern, winner = variant.pattern, state.won_by
    paid_for_pattern = {seat for seat, kind in state.gained if pattern and kind == pattern.name}
    only_once = {LIFTED_HEAD, pattern.name if pattern and pattern.reward == "token-once" else ""}
    repeated = {gain.kind for gain, times in Counter(state.gained).items() if times > 1}
    check_possible(
        made=all(state.made[seat] for seat in paid_for_pattern)
        and (pattern is not None or not any(state.made)),
        gained=repeated.isdisjoint(only_once),
        one_horse=not state.one_horse or (state.horses[BLACK][OFF] and not variant.fixed_start),
        winner=winner is None or wins(variant, state.horses[winner]),
    )


def _check_board(variant: Variant, white: Side, black: Side) -> None:
    if wins_at_once(variant, white) and wins_at_once(variant, black):
        raise InvalidInput("shuanglu.both-won")
    for point in range(1, BAR):
        if white[point] and black[25 - point]:
            raise InvalidInput("shuanglu.shared-point", white=point, black=25 - point)
        tallest = max(white[point], black[point])
        if tallest and variant.from_hand and point not in PALACE:
            raise InvalidInput("shuanglu.outside-palace", point=point)
        if variant.stack_limit is not None and tallest > variant.stack_limit:
            raise InvalidInput(
                "shuanglu.over-limit", point=point, found=tallest, limit=variant.stack_limit
            )


def sample(game: Game, view: ShuangluView, chance: Chance) -> ShuangluState:
    """Make a whole state from a view. Nothing is hidden but the coming throws."""
    variant, history = rule_set(game.options), []
    for event in view.history:
        if "steps" in event.values:
            seat, action, steps = (event.values[name] for name in ("seat", "action", "steps"))
            history.append(moved(variant, seat, action, steps))
        else:
            history.append(HistoryEntry(event))
    return ShuangluState(
        game=game,
        horses=view.horses,
        turn=view.leading_seat,
        dice=view.dice,
        stream=ThrowStream(chance.seed()),
        won_by=view.winner,
        gained=view.gained,
        made=view.made,
        one_horse=view.one_horse,
        history=tuple(history),
    )
