"""`chaguan score mahjong`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rich.text import Text

from chaguan.cli.score_seats import read_seat
from chaguan.cli.screen import console
from chaguan.cli.wording import title_of
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game
from chaguan.core.text import fold, quote, read_number
from chaguan.core.words import say
from chaguan.games.mahjong.calculator.hand import GROUPS, Hand, read_hand
from chaguan.games.mahjong.calculator.judging import game_for_a_hand, judge
from chaguan.games.mahjong.calculator.verdict import Verdict, Wait
from chaguan.games.mahjong.rules.options import SEATS, WINDS, rule_set
from chaguan.games.mahjong.rules.tiles import read_tiles, write_tiles

_NO_FLOWERS = ("", "none", "no", "0", "-", "無", "无", "無花", "无花")


@dataclass(frozen=True)
class ScoredHand:
    game: Game
    hand: Hand
    verdict: Verdict
    are_flowers_unsaid: bool

    def to_json(self) -> dict[str, Any]:
        verdict = self.verdict
        return {
            "game": self.game.name,
            "options": self.game.options,
            "verdict": verdict.verdict,
            "faan": verdict.faan,
            "patterns": verdict.patterns,
            "groups": verdict.groups,
            "win": verdict.win,
            "pays": self._pays() if verdict.payments else None,
            "waits": verdict.waits,
        }

    def _pays(self) -> dict[str, Any]:
        verdict = self.verdict
        amounts = {due.role: due.amount for due in verdict.payments}
        if verdict.liability:
            amounts["each"] = verdict.total // (SEATS - 1)
        return {
            "discarder": None if verdict.self_drawn else verdict.payments[0].amount,
            "others": amounts.get("each", amounts.get("onlooker", 0)),
            "total": verdict.total,
            "liability": verdict.liability,
        }

    def show(self) -> None:
        console.print(title_of(self.game), style="bold")
        if rule_set(self.game.options).counts_faan:
            console.print(say("command.score.conditions", {**vars(self.hand), **self.game.options}))
        console.print()
        if self.verdict.waits:
            console.print(say("faan.waiting"), style="bold")
            for wait in self.verdict.waits:
                console.print(Text.assemble((f"  {wait.tile}  ", "bold cyan"), self._words(wait)))
        else:
            self._show_reading()
            console.print()
            self._show_payments()
        if self.are_flowers_unsaid:
            console.print(say("command.score.flowers-unsaid"), style="dim")

    def _words(self, wait: Wait) -> str:
        if wait.on_discard is None or wait.self_drawn is None:
            return say(f"mahjong.tile.{wait.tile}")
        figures = {"fed": self._faan(wait.on_discard), "drawn": self._faan(wait.self_drawn)}
        return say("faan.wait", {"tile": wait.tile, **figures})

    def _faan(self, faan: int) -> str:
        is_enough = faan >= self.game.options["min_faan"]
        return say("mahjong.faan" if is_enough else "faan.not-enough", {"faan": faan})

    def _show_reading(self) -> None:
        verdict = self.verdict
        laid_down = replace(self.hand, concealed=()).to_text()
        reading = " ".join([*map(write_tiles, verdict.groups), laid_down])
        console.print(reading.strip(), style="bold")
        if verdict.win:
            key = "faan.won-by-drawing" if verdict.self_drawn else "faan.won-on"
            console.print(say(key, {"tile": verdict.win}))
        for name, faan in verdict.patterns:
            console.print(f"{faan:4}  {say(f'mahjong.pattern.{name}')}")

    def _show_payments(self) -> None:
        verdict = self.verdict
        values = {**vars(verdict), **self.game.options}
        if verdict.short_by:
            console.print(say("faan.too-small", values), style="bold yellow")
            return
        counted = "mahjong.faan" if verdict.paid_faan == verdict.faan else "faan.over-limit"
        headline = say("faan.complete" if verdict.faan is None else counted, values)
        console.print(headline, style="bold green")
        for due in verdict.payments:
            console.print(say(f"faan.pays.{due.role}", {"amount": due.amount}), style="bold")
            if verdict.faan is not None:
                steps = say("list-separator").join(map(str, due.working))
                console.print(f"  {steps}", style="dim")
        console.print(say("faan.collects", values))
        if verdict.liability:
            console.print(say("faan.liability"), style="yellow")


def score(
    options: Mapping[str, Any],
    words: Sequence[str],
    *,
    win: str | None = None,
    exposed: Sequence[str] = (),
    concealed_kongs: Sequence[str] = (),
    flowers: Sequence[str] = (),
    **ways: Any,
) -> ScoredHand:
    if not words and not flowers:
        raise InvalidInput("score.no-hand")
    shown = [text for text in flowers if fold(text) not in _NO_FLOWERS]
    hand = replace(read_hand(words, exposed, concealed_kongs, shown), **_read_ways(ways))
    if win is not None:
        hand = hand.won_on(_read_winning_tile(win))
    game = game_for_a_hand(options)
    # As in `mahjong.score`, to say nothing of flowers is not to claim the faan for having none.
    is_said = bool(flowers or hand.flowers) or "flowers" in options
    is_unsaid = rule_set(game.options).flowers and not is_said
    if is_unsaid:
        game = game_for_a_hand({**options, "flowers": False})
    return ScoredHand(game, hand, judge(hand, game), is_unsaid)


def _read_winning_tile(text: str) -> str:
    tiles = read_tiles(text)
    if len(tiles) != 1:
        raise InvalidInput("score.one-winning-tile", text=quote(text))
    return tiles[0]


def _read_ways(given: Mapping[str, Any]) -> dict[str, Any]:
    """With what they imply: a replacement is drawn, and the dealer's discard is another's win."""
    ways = {"seat_wind": "S" if "earthly" in given else "E", "round_wind": "E", **given}
    for name in ("seat_wind", "round_wind"):
        ways[name] = WINDS[read_seat(ways[name])]
    ways["replacement"] = read_number(given.get("replacement", 0), "--replacement", 0, GROUPS)
    if ways["replacement"] or "heavenly" in given:
        ways["self_drawn"] = True
    return ways
