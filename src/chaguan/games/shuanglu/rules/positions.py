"""Chosen positions, from keywords or from a line of text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from chaguan.core.chance import read_seed
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game
from chaguan.core.options import Option
from chaguan.core.position import Position
from chaguan.core.text import fold, read_list, read_number
from chaguan.games.shuanglu.rules.cup import filled_cup
from chaguan.games.shuanglu.rules.options import BLACK, SIDES, rule_set
from chaguan.games.shuanglu.rules.state import ShuangluState
from chaguan.games.shuanglu.rules.tiles import BAR, OFF, PALACE, Side, read_side
from chaguan.games.shuanglu.rules.tokens import LIFTED_HEAD, Gain, tokens_by_kind
from chaguan.games.shuanglu.rules.turns import wins, wins_at_once
from chaguan.games.shuanglu.rules.variants import Variant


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
        cup=filled_cup(variant, read_seed(seed), throws),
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
    _check_record_of_play(variant, state)
    return replace(state if position.flag("over") else state.begin_turn(), history=())


def _read_gain(variant: Variant, text: str) -> Gain:
    """`gaps@1` says that Black gained a token for that pattern."""
    kinds = tuple(tokens_by_kind(variant))
    if not kinds:
        raise InvalidInput("impossible-field", name="gained")
    kind, _, seat = text.partition("@")
    return Gain(read_number(seat, "gained", 0, 1), str(Option("gained", None, kinds).read(kind)))


def _check_record_of_play(variant: Variant, state: ShuangluState) -> None:
    pattern, winner = variant.pattern, state.won_by
    paid_for_pattern = {seat for seat, kind in state.gained if pattern and kind == pattern.name}
    only_once = {LIFTED_HEAD, pattern.name if pattern and pattern.reward == "token-once" else ""}
    repeated = {gain.kind for gain, times in Counter(state.gained).items() if times > 1}
    possible = {
        "made": all(state.made[seat] for seat in paid_for_pattern)
        and (pattern is not None or not any(state.made)),
        "gained": repeated.isdisjoint(only_once),
        "one_horse": not state.one_horse or (state.horses[BLACK][OFF] and not variant.fixed_start),
        "winner": winner is None or wins(variant, state.horses[winner]),
    }
    for name, is_possible in possible.items():
        if not is_possible:
            raise InvalidInput("impossible-field", name=name)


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
