"""Make a deal's first state: from a seed, from chosen hands, or from a position's text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from chaguan.core.chance import Chance, shuffled_set
from chaguan.core.deal import Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.events import announce
from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.game import Game
from chaguan.core.options import read_options
from chaguan.core.position import Position, check_possible, checking_action
from chaguan.core.text import check_whole_set, fold_tiles, quote, read_list, read_number
from chaguan.games.heaven_nine.rules import options
from chaguan.games.heaven_nine.rules import tiles as dominoes
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, RuleSet, rule_set
from chaguan.games.heaven_nine.rules.scoring import BONUSES, FULL_SET, Bonus, Dealer
from chaguan.games.heaven_nine.rules.state import HeavenNineState, Piles
from chaguan.games.heaven_nine.rules.tiles import COPIES, in_order, read_tiles
from chaguan.games.heaven_nine.rules.tricks import families_in

_LAST_SEAT = SEATS - 1


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    first_deal = {
        "dealer": Chance(seed, "lot").below(SEATS),
        "streak": rule_set(game.options).first_streak,
    }
    return FrozenDict(first_deal | read_options(options.CONDITIONS, given))


def luck(game: Game, seed: int) -> Luck:
    """Shuffle the tiles. Each seat in turn, from seat 0, gets the next eight."""
    return Luck(seed, shuffled_set(seed, COPIES))


def start(game: Game, luck: Luck, conditions: FrozenDict) -> HeavenNineState:
    tiles = read_tiles(luck.tiles)
    check_whole_set(tiles, COPIES)
    dealer = Dealer(conditions["dealer"], conditions["streak"])
    hands = (tiles[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(SEATS))
    return HeavenNineState(
        game=game,
        dealer=dealer,
        leader=dealer.seat,
        hands=tuple(map(in_order, hands)),
        history=(announce("heaven-nine.dealt", seat=dealer.seat, times=dealer.streak + 1),),
    )


def setup(
    game: Game, hands: Sequence[str], dealer: int = 0, streak: int | None = None
) -> HeavenNineState:
    texts = [fold_tiles(hand) for hand in read_list(hands, "hands", SEATS)]
    for seat, text in enumerate(texts):
        _check_size(seat, len(read_tiles(text)), HAND_SIZE)
    # Read together, a name such as "nine" in two hands means the two different Nines.
    tiles = read_tiles(texts)
    return start(game, Luck(0, tiles), conditions(game, 0, {"dealer": dealer, "streak": streak}))


def read_position(game: Game, position: Position) -> HeavenNineState:
    dealer = Dealer(
        position.number("dealer", _LAST_SEAT),
        position.number("streak", options.MAX_STREAK, default=rule_set(game.options).first_streak),
    )
    leader = position.number("leader", _LAST_SEAT, default=dealer.seat)
    plays = [text.strip() for text in position.text("trick").split("|") if text.strip()]
    check_possible(trick=len(plays) <= SEATS)

    # The trick's tiles go back into the hands and are played again, which checks them.
    hands = [read_tiles(text) for text in position.by_seat("hands", SEATS)]
    for place, text in enumerate(plays):
        hands[(leader + place) % SEATS] += read_tiles(text.partition(" ")[2])
    piles = (tuple(map(read_tiles, position.by_seat(name, SEATS))) for name in Piles._fields)
    state = HeavenNineState(
        game=game,
        dealer=dealer,
        leader=leader,
        hands=tuple(map(in_order, hands)),
        earlier=Piles(*piles),
    )
    _check_position(state)
    for text in plays:
        with checking_action(text):
            state = state.play(state.to_act[0], text)
    bonuses = tuple(map(_read_bonus, position.text("bonuses").split()))
    check_possible(bonuses=Counter(bonuses) <= _bonuses_possible(state))
    return replace(state, bonuses=bonuses, history=())


def _bonuses_possible(state: HeavenNineState) -> Counter[Bonus]:
    """Return the bonuses whose sets are among the tiles that each seat has played face up."""
    rules = rule_set(state.game.options)
    possible: Counter[Bonus] = Counter()
    for seat in range(SEATS):
        in_trick = (play.tiles for play in state.trick if play.seat == seat and play.face_up)
        shown = in_order(sum(in_trick, state.piles.stacks[seat] + state.piles.beaten[seat]))
        kinds = filter(None, (_bonus_kind(rules, family) for family in families_in(shown)))
        possible.update(Bonus(seat, kind) for kind in kinds)
    return possible


def _bonus_kind(rules: RuleSet, family: Tiles) -> str | None:
    sixes = dominoes.BIG_HEAD_SIX, dominoes.LONG_LEG_SEVEN
    if rules.scholar_supreme and len(family) == 2 and family[0] in sixes:
        return "scholar-supreme"
    if family == dominoes.SUPREME:
        return "supreme"
    return "full-set" if len(family) == FULL_SET else None


def _read_bonus(text: str) -> Bonus:
    """Parse a bonus: `supreme@3` means that seat 3 was paid for the Supreme."""
    kind, _, seat = text.partition("@")
    if kind not in BONUSES:
        raise InvalidInput("bad-choice", name="bonuses", value=quote(kind), choices=list(BONUSES))
    return Bonus(read_number(seat, "bonuses", 0, _LAST_SEAT), kind)


def _check_position(state: HeavenNineState) -> None:
    """Raise InvalidInput for a position that play could not reach."""
    stacks, beaten, face_down = state.earlier
    check_whole_set(sum(state.hands + stacks + beaten + face_down, ()), COPIES)
    played = sum(state.won)
    for seat, hand in enumerate(state.hands):
        _check_size(seat, len(hand), max(HAND_SIZE - played, 1))
        check_possible(stacks=sum(len(pile[seat]) for pile in state.earlier) == played)
    check_possible(stacks=max(state.won) != HAND_SIZE - 1)
    check_possible(leader=state.won[state.leader] if played else state.leader == state.dealer.seat)


def _check_size(seat: int, found: int, expected: int) -> None:
    if found != expected:
        raise InvalidInput("wrong-hand-size", seat=seat, found=found, expected=expected)
