"""Guess a whole state from one seat's view.

Each other seat has a row of hidden tiles: those it put face down, in order, and then its hand. Its
plays rule some rows out. A seat that had to beat and did not held no better set, and one that led a
whole family held no more of it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from chaguan.core.chance import Chance
from chaguan.core.events import HistoryEntry
from chaguan.core.frozen import Tiles
from chaguan.core.game import Game
from chaguan.core.hidden_tiles import unseen
from chaguan.games.heaven_nine.rules import tricks
from chaguan.games.heaven_nine.rules.events import discarded
from chaguan.games.heaven_nine.rules.options import SEATS, RuleSet, rule_set
from chaguan.games.heaven_nine.rules.scoring import Bonus, Dealer
from chaguan.games.heaven_nine.rules.state import HeavenNineState, Piles
from chaguan.games.heaven_nine.rules.tiles import COPIES, FAMILY_OF, in_order
from chaguan.games.heaven_nine.rules.tricks import ALL_SETS, Play, Trick, best_play
from chaguan.games.heaven_nine.rules.view import HeavenNineView

_MIXING_SWAPS = 100
_ONE_WORSE_SWAP_IN = 100

Rows = list[list[str]]


class _RuledOut(NamedTuple):
    """The last `held` tiles of a seat's row cannot include all of `tiles`."""

    seat: int
    held: int
    tiles: Tiles

    def is_broken_by(self, rows: Rows) -> bool:
        row = rows[self.seat]
        held = row[len(row) - self.held :]
        return all(held.count(tile) >= self.tiles.count(tile) for tile in self.tiles)


def sample(game: Game, view: HeavenNineView, chance: Chance) -> HeavenNineState:
    rows = guess_hidden_rows(view, chance)
    hands = tuple(
        in_order(row[len(row) - size :]) for row, size in zip(rows, view.hand_sizes, strict=True)
    )
    put_down = [row[: len(row) - size] for row, size in zip(rows, view.hand_sizes, strict=True)]
    history = _full_history(view, put_down)

    on_table = tuple(
        play
        if play.face_up
        else Play(play.seat, False, play.size, _pop(put_down[play.seat], play.size))
        for play in view.trick or view.last_trick
    )
    stacks, beaten = list(view.stacks), list(view.beaten)
    for play in view.last_trick:
        if play.face_up:
            pile = stacks if play == best_play(view.last_trick) else beaten
            pile[play.seat] = pile[play.seat][: -play.size]

    return HeavenNineState(
        game=game,
        dealer=Dealer(view.dealer, view.streak),
        leader=view.trick[0].seat if view.trick else view.leading_seat,
        hands=hands,
        on_table=on_table,
        earlier=Piles(tuple(stacks), tuple(beaten), tuple(map(tuple, put_down))),
        bonuses=_bonuses(view),
        history=history,
    )


def _pop(row: list[str], count: int) -> Tiles:
    return in_order(row.pop() for _ in range(count))


def _bonuses(view: HeavenNineView) -> tuple[Bonus, ...]:
    """Recover the bonuses from the view's payments. Each was paid by three seats."""
    paid = [
        Bonus(payment.payee, payment.working[0].values["kind"])
        for payment in view.payments
        if payment.working[0].code == "heaven-nine.bonus"
    ]
    return tuple(paid[:: SEATS - 1])


def _full_history(view: HeavenNineView, put_down: Rows) -> tuple[HistoryEntry, ...]:
    """Return the history with each seat's face-down tiles, so that every view is complete."""
    left = [list(row) for row in put_down]
    backwards = []
    for event in reversed(view.history):
        if event.code.startswith("heaven-nine.discarded"):
            seat = event.values["seat"]
            count = event.values.get("count") or len(event.values["tiles"])
            backwards.append(discarded(seat, _pop(left[seat], count)))
        else:
            backwards.append(HistoryEntry(event))
    return tuple(reversed(backwards))


def guess_hidden_rows(view: HeavenNineView, chance: Chance) -> Rows:
    """Return a row for each seat, with its hidden tiles guessed so as to fit its plays."""
    pool = chance.shuffled(unseen(COPIES, view.tiles_seen()).elements())
    rows: Rows = []
    places = []
    for seat, size in enumerate(view.hand_sizes):
        in_trick = [play for play in view.trick if play.seat == seat and not play.face_up]
        if view.open_hands or seat == view.seat:
            hand = view.open_hands[seat] if view.open_hands else view.hand
            rows.append([*view.face_down[seat], *(in_trick[0].tiles if in_trick else ()), *hand])
            continue
        size += sum(play.size for play in in_trick)
        size += sum(view.won) - len(view.stacks[seat]) - len(view.beaten[seat])
        rows.append([pool.pop() for _ in range(size)])
        places += [(seat, place) for place in range(size)]
    if places:
        _swap_until_possible(rows, places, list(_ruled_out(view)), chance)
    return rows


def _swap_until_possible(
    rows: Rows, places: list[tuple[int, int]], ruled_out: list[_RuledOut], chance: Chance
) -> None:
    """Swap tiles until no row is ruled out, and then swap on to mix the possible rows.

    The real deal is one possible set of rows, so there is always one to find.
    """

    def swap(one: tuple[int, int], other: tuple[int, int]) -> None:
        (seat, place), (other_seat, other_place) = one, other
        tile = rows[seat][place]
        rows[seat][place] = rows[other_seat][other_place]
        rows[other_seat][other_place] = tile

    def count_broken() -> int:
        return sum(rule.is_broken_by(rows) for rule in ruled_out)

    broken = count_broken()
    swaps_left = _MIXING_SWAPS if broken else 0
    while broken or swaps_left:
        one, other = chance.choice(places), chance.choice(places)
        swap(one, other)
        now_broken = count_broken()
        # Occasionally keep a worse swap, to escape a dead end.
        escapes = broken and now_broken == broken + 1 and chance.one_in(_ONE_WORSE_SWAP_IN)
        if now_broken <= broken or escapes:
            broken = now_broken
        else:
            swap(one, other)
        if not broken:
            swaps_left -= 1


def _ruled_out(view: HeavenNineView) -> Iterator[_RuledOut]:
    """Yield what the other seats' plays show that their rows cannot hold."""
    rules = rule_set(view.options)
    out_of_sight = unseen(COPIES, view.tiles_seen())
    secret_held = list(view.hand_sizes)
    shown_later: list[Tiles] = [()] * SEATS
    for trick in reversed(tricks_played(view)):
        for place, play in enumerate(trick):
            seat = play.seat
            if not play.face_up:
                secret_held[seat] += play.size
            is_last = secret_held[seat] == play.size and not shown_later[seat]
            if seat != view.seat:
                for tiles in _not_held(rules, trick[:place], play, is_last, view.won[seat]):
                    secret = Counter(tiles) - Counter(shown_later[seat])
                    if secret and secret <= out_of_sight:
                        yield _RuledOut(seat, secret_held[seat], tuple(secret.elements()))
            if play.face_up:
                shown_later[seat] += play.tiles


def _not_held(rules: RuleSet, before: Trick, play: Play, is_last: bool, won: int) -> list[Tiles]:
    """List the sets that a play shows its player did not also hold."""
    if not before:
        led = play.tiles[0]
        return [] if tricks.may_lead_part(rules, led) else [(tile,) for tile in FAMILY_OF[led]]
    is_shut_out = tricks.is_shut_out(before, is_last=is_last, tiles_won=won)
    if play.face_up or not rules.must_beat or is_shut_out:
        return []
    return [tiles for tiles in ALL_SETS if tricks.beats(rules, tiles, before, is_last=is_last)]


def tricks_played(view: HeavenNineView) -> list[Trick]:
    """List the deal's tricks, as far back as the history has their leads."""
    played: list[Trick] = []
    for event in view.history:
        if event.code == "heaven-nine.led":
            played.append(())
        face_up = event.code in ("heaven-nine.led", "heaven-nine.beat")
        if played and (face_up or event.code.startswith("heaven-nine.discarded")):
            tiles = event.values.get("tiles", ())
            size = event.values.get("count", len(tiles))
            played[-1] += (Play(event.values["seat"], face_up, size, tiles),)
    return [*played[:-1], view.trick or view.last_trick]
