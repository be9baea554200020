"""What a hand is worth under a table's rules, or what it waits for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles
from chaguan.core.game import Game, make_game, split_options
from chaguan.games.mahjong import score
from chaguan.games.mahjong.calculator.faults import (
    check_the_rules,
    check_the_tiles,
    reworded,
    why_incomplete,
)
from chaguan.games.mahjong.calculator.hand import Hand
from chaguan.games.mahjong.calculator.verdict import FEEDER, WINNER, Verdict, Wait, verdict_on
from chaguan.games.mahjong.hands.tiles import COPIES, KINDS, Group
from chaguan.games.mahjong.hands.wins import Win, WinningHand
from chaguan.games.mahjong.rule_sets import rule_set
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rule_sets.hong_kong import FLOWER_WINS
from chaguan.games.mahjong.rules.rulebook import RULEBOOK

_UNFINISHED = ("mahjong.wrong-concealed", "mahjong.incomplete-hand")


def game_for_a_hand(options: Mapping[str, Any]) -> Game:
    """By `hong-kong` unless told otherwise. A match's options have no bearing on one hand."""
    rule_options, _ = split_options(RULEBOOK, options)
    return make_game(RULEBOOK, {"rules": "hong-kong", **rule_options})


def judge(hand: Hand, game: Game) -> Verdict:
    """Raises InvalidInput, saying what is wrong, unless the hand is complete or waiting."""
    rules = rule_set(game.options)
    check_the_rules(hand, rules)
    check_the_tiles(hand)
    win = _win_with(hand, rules)
    # Whoever goes on to win on a discard has let the win by flowers pass.
    flowers = FLOWER_WINS.get(len(hand.flowers)) if win is None or hand.self_drawn else None
    if flowers and (win is None or (win.faan or 0) <= flowers.faan):
        by_flowers = Win(WINNER, None, None, (), flowers.faan, (flowers,))
        return verdict_on(by_flowers, rules, has_flower_win=True)
    if win is not None:
        liability = rules.liability and hand.self_drawn and _shows_a_big_hand(hand, rules)
        return verdict_on(win, rules, has_flower_win=flowers is not None, liability=liability)
    if hand.missing > 1:
        raise InvalidInput("faan.too-few", count=hand.missing)
    if hand.missing == 1:
        return Verdict(verdict="waiting", waits=_waits(hand, rules))
    raise why_incomplete(hand, rules)


def _win_with(hand: Hand, rules: RuleSet) -> Win | None:
    """None if the hand is not complete."""
    keywords = {**vars(hand), "flowers": hand.flowers if rules.flowers else None}
    concealed = keywords.pop("concealed")
    tile = concealed[-1] if concealed else None
    try:
        best = score(concealed, tile, **keywords)
    except InvalidInput as refusal:
        if refusal.code in _UNFINISHED:
            return None
        raise reworded(refusal) from None
    if not rules.is_complete(concealed):
        return None
    win = Win(WINNER, tile, None if hand.self_drawn else FEEDER, best.groups, robbed=hand.robbed)
    return replace(win, faan=best.faan, patterns=best.patterns) if rules.patterns else win


def _shows_a_big_hand(hand: Hand, rules: RuleSet) -> bool:
    """A hand does not say in what order its groups came, so the claimed ones are put last."""
    kongs = [Group("kong", tiles, fed_by=None) for tiles in hand.concealed_kongs]
    claimed = [Group(_kind_of(tiles), tiles, fed_by=FEEDER) for tiles in hand.exposed]
    winning = WinningHand(concealed=hand.concealed, tile=None, exposed=hand.laid_down)
    win = rules.make_win(winning, WINNER, None, (*kongs, *claimed))
    return win is not None and win.liable is not None


def _kind_of(tiles: Tiles) -> str:
    return {1: "chow", 3: "pung", 4: "kong"}[tiles.count(tiles[0])]


def _waits(hand: Hand, rules: RuleSet) -> tuple[Wait, ...]:
    completing = [tile for tile in KINDS if _is_a_hand((*hand.concealed, tile), rules)]
    if not completing:
        raise why_incomplete(hand, rules)
    to_be_had = [tile for tile in completing if hand.tiles.count(tile) < COPIES[tile]]
    if not to_be_had:
        raise InvalidInput("faan.dead-wait", tiles=completing)
    return tuple(_wait_for(tile, hand, rules) for tile in to_be_had)


def _is_a_hand(tiles: Tiles, rules: RuleSet) -> bool:
    return rules.is_complete(tiles)


def _wait_for(tile: str, hand: Hand, rules: RuleSet) -> Wait:
    """Each of its two figures keeps those of the rarer ways to win that can go with it."""
    full = hand.won_on(tile)
    robbed = hand.robbed and tile not in hand.tiles
    fed = replace(full, self_drawn=False, replacement=0, heavenly=False, robbed=robbed)
    drawn = replace(full, self_drawn=True, robbed=False, earthly=False)
    wins = [_win_with(each, rules) for each in (fed, drawn)]
    return Wait(tile, *(win.faan if win else None for win in wins))
