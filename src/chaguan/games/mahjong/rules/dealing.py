"""Make a deal's first state: from a seed, from chosen hands, or from a position's text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast, get_args

from chaguan.core.action import PASS, Action
from chaguan.core.chance import Chance, read_throw, shuffled_set, write_throw
from chaguan.core.deal import Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.events import announce
from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.game import Game
from chaguan.core.options import Option, read_options
from chaguan.core.position import Position, check_possible, checking_action
from chaguan.core.text import check_copies, check_whole_set, quote, read_list, read_number
from chaguan.games.mahjong.hands.tiles import FLOWERS, RUNS, SEATS, Group, in_order, read_tiles
from chaguan.games.mahjong.rule_sets import CONDITIONS, ROUND_WIND, rule_set
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rules.state import MahjongState
from chaguan.games.mahjong.rules.view import Phase

_PHASE = Option("phase", "drawn", choices=get_args(Phase))
_LAST_SEAT = SEATS - 1


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    """Check the given conditions, and choose the dealer by lot if they name none."""
    by_lot = {"dealer": Chance(seed, "lot").below(SEATS)}
    return FrozenDict(by_lot | read_options(CONDITIONS, given, game.options))


def luck(game: Game, seed: int) -> Luck:
    """Shuffle and throw. Tiles run clockwise from the right end of the dealer's wall, top first."""
    rules, dice = rule_set(game.options), Chance(seed, "throw 1")
    throw = write_throw(dice.below(6) + 1 for _ in range(rules.dice))
    return Luck(seed, shuffled_set(seed, rules.copies), (throw,))


def start(game: Game, luck: Luck, conditions: FrozenDict) -> MahjongState:
    """Deal the hands. The luck is checked, since it may come from a record."""
    rules, dealer = rule_set(game.options), conditions["dealer"]
    ring = read_tiles(luck.tiles, flowers=rules.flowers)
    check_whole_set(ring, rules.copies)
    if len(luck.throws) != 1:
        raise InvalidInput("record.wrong-throws", found=len(luck.throws), expected=1)
    dice = read_throw(luck.throws[0], rules.dice)

    counted, takers = rules.wall_break(dice), rules.deal_order
    wall = ring[counted:] + ring[:counted]
    hands: list[list[str]] = [[] for _ in range(SEATS)]
    for place, tile in zip(takers, wall, strict=False):
        hands[(dealer + place) % SEATS].append(tile)

    state = MahjongState(
        game=game,
        dealer=dealer,
        round_wind=conditions.get("round_wind"),
        turn=dealer,
        hands=tuple(map(in_order, hands)),
        wall=wall[len(takers) :],
        # Seats run anticlockwise, and the wall is drawn clockwise.
        wall_start=(counted + len(takers) - dealer * len(ring) // SEATS) % len(ring),
        dice=dice,
        history=(announce("mahjong.dealt", seat=dealer, dice=dice, total=sum(dice)),),
    )
    return state.with_dealt_flowers_replaced()


def setup(
    game: Game,
    hands: Sequence[str],
    wall: str | Sequence[str] = "",
    dealer: int = 0,
    round_wind: str | None = None,
) -> MahjongState:
    """Start a deal with these hands, the dealer's of 14 tiles, and this wall in drawing order."""
    flowers = rule_set(game.options).flowers
    dealer = read_number(dealer, "dealer", 0, _LAST_SEAT)
    texts = read_list(hands, "hands", SEATS)
    state = MahjongState(
        game=game,
        dealer=dealer,
        round_wind=_read_round_wind(game, round_wind),
        turn=dealer,
        hands=tuple(in_order(read_tiles(hand, flowers=flowers)) for hand in texts),
        wall=read_tiles(wall, flowers=flowers),
        wall_start=0,
    )
    _check_tiles(state)
    return state.with_dealt_flowers_replaced()


def read_position(game: Game, position: Position) -> MahjongState:
    """Rebuild the state that `MahjongState.to_text` wrote."""
    rules = rule_set(game.options)
    dealer = position.number("dealer", _LAST_SEAT)
    turn = position.optional_number("turn", _LAST_SEAT)
    latest = read_tiles(position.text("latest"))
    dice = position.text("dice")

    def tiles_by_seat(name: str, *, flowers: bool = False) -> tuple[Tiles, ...]:
        return tuple(read_tiles(text, flowers=flowers) for text in position.by_seat(name, SEATS))

    state = MahjongState(
        game=game,
        dealer=dealer,
        round_wind=_read_round_wind(game, position.text("round_wind") or None),
        turn=dealer if turn is None else turn,
        phase=cast(Phase, _PHASE.read(position.text("phase", "drawn"))),
        hands=tuple(map(in_order, tiles_by_seat("hands"))),
        exposed=tuple(
            tuple(_read_group(rules, seat, text) for text in groups.split())
            for seat, groups in enumerate(position.by_seat("exposed", SEATS))
        ),
        flowers=tuple(map(in_order, tiles_by_seat("shown", flowers=rules.flowers))),
        discards=tiles_by_seat("discards"),
        wall=read_tiles(position.text("wall"), flowers=rules.flowers),
        wall_start=position.number("wall_start", rules.full_wall - 1),
        dice=read_throw(dice, rules.dice) if dice else (),
        latest=read_list(latest, "latest", 1)[0] if latest else None,
        kongs_this_turn=position.number("kongs", 4),
        is_replacement=position.flag("replacement"),
        flower_wins=position.flags_by_seat("flower_wins", SEATS),
        passed_wins=tiles_by_seat("passed"),
    )
    has_winner = state.phase == "over" and turn is not None
    _check_tiles(state, has_winner=has_winner)
    _check_history_fields(state)
    if has_winner:
        fed_by = position.optional_number("fed_by", _LAST_SEAT)
        state = _with_win(state, fed_by, robbed=position.flag("robbed"))
    _check_phase(state)
    return _with_answers(state, position.by_seat("answers", SEATS))


def _read_round_wind(game: Game, wind: object) -> str | None:
    return read_options([ROUND_WIND], {ROUND_WIND.name: wind}, game.options).get(ROUND_WIND.name)


def _read_group(rules: RuleSet, seat: int, text: str) -> Group:
    """Parse an exposed group: `345m@2` is a chow that seat 2 fed."""
    written, _, feeder = text.partition("@")
    tiles = in_order(read_tiles(written))
    fed_by = read_number(feeder, "exposed", 0, _LAST_SEAT) if feeder else None
    alike = len(set(tiles)) == 1
    if tiles in RUNS and fed_by == (seat - 1) % SEATS:
        return Group("chow", tiles, fed_by)
    if alike and len(tiles) == 3 and fed_by not in (None, seat):
        return Group("pung", tiles, fed_by)
    if alike and len(tiles) == 4 and fed_by != seat and rules.kongs:
        return Group("kong", tiles, fed_by)
    raise InvalidInput("mahjong.bad-group", text=quote(text), seat=seat)


def _with_win(state: MahjongState, fed_by: int | None, *, robbed: bool) -> MahjongState:
    seat = state.turn
    check_possible(robbed=not robbed or (fed_by is not None and state.rules.robbing))
    win = state.win_with(seat, state.hands[seat], state.latest, fed_by, robbed=robbed)
    if win is None or fed_by == seat or state.why_barred(win):
        raise InvalidInput("no-winning-hand", seat=seat)
    return replace(state, win=win)


def _with_answers(state: MahjongState, texts: Sequence[str]) -> MahjongState:
    answers: list[Action | None] = [None] * SEATS
    for seat, text in enumerate(texts):
        if not text:
            continue
        is_unsettled = sum(map(bool, texts)) != len(state.to_act)
        check_possible(answers=PASS in state.legal_actions(seat) and is_unsettled)
        with checking_action(text):
            answers[seat] = state.read_action(seat, text)
    return replace(state, answers=tuple(answers))


def _check_tiles(state: MahjongState, *, has_winner: bool = False) -> None:
    """Refuse too many copies of a tile, or a hand of the wrong size."""
    check_copies(state.count_tiles().elements(), state.rules.copies)
    holds_extra = state.phase in ("drawn", "claimed") or has_winner
    # A deal can run out before the flowers that were dealt have all been replaced.
    ran_out_at_once = state.phase == "over" and not has_winner and not any(state.discards)
    for seat, hand in enumerate(state.hands):
        expected = 13 - 3 * len(state.exposed[seat]) + (holds_extra and seat == state.turn)
        dealt = expected + (seat == state.dealer)
        is_short = ran_out_at_once and dealt - len(state.flowers[seat]) <= len(hand) <= dealt
        if len(hand) != expected and not (is_short and any(state.flowers)):
            raise InvalidInput("wrong-hand-size", seat=seat, found=len(hand), expected=expected)


def _check_history_fields(state: MahjongState) -> None:
    """Check the fields that stand in for the history, which a position does not have."""
    kongs = max(sum(group.kind == "kong" for group in groups) for groups in state.exposed)
    shown = zip(state.flower_wins, state.flowers, strict=True)
    check_possible(
        shown=set(sum(state.flowers, ())) <= set(FLOWERS),
        flower_wins=all(len(tiles) in state.rules.flower_wins for may, tiles in shown if may),
        # A kong that was robbed is counted, though it is no longer there.
        kongs=state.kongs_this_turn <= kongs + (state.phase == "over"),
        replacement=state.kongs_this_turn or not state.is_replacement,
        passed=state.rules.passing_bars_win or not any(state.passed_wins),
    )


def _check_phase(state: MahjongState) -> None:
    """Refuse a phase that the latest tile, the discards or the wall contradict."""
    hand, groups = state.hands[state.turn], state.exposed[state.turn]
    claimed = groups[-1].tiles if groups and groups[-1].kind != "kong" else ()
    konged = [group.tiles[0] for group in groups if group.kind == "kong"]
    possible = {
        "drawn": state.latest in hand or (state.latest is None and state.turn == state.dealer),
        "claimed": state.latest in claimed,
        "asking": state.latest is None and bool(state.discards[state.turn]),
        "robbing": state.rules.robbing and state.latest in konged and bool(state.wall),
        "over": state.latest in (None, *hand, *claimed) if state.win else not state.wall,
    }
    check_possible(phase=possible[state.phase])
