"""`chaguan score mahjong`: its flags, and a hand's verdict as JSON and as lines of text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from chaguan.core.calculator import Flag, ScoreCommand, ScoreReport, StyledText, read_seat
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game
from chaguan.core.text import fold, quote, read_number
from chaguan.core.words import say
from chaguan.games.mahjong.calculator.hand import GROUPS, Hand, parse_hand
from chaguan.games.mahjong.calculator.verdict import Verdict, Wait, game_with, verdict_on
from chaguan.games.mahjong.hands.tiles import SEATS, WINDS, read_tiles, write_tiles
from chaguan.games.mahjong.rule_sets import rule_set

_FLAGS = (
    Flag("win", "TILE"),
    Flag("exposed", "TILES", is_repeatable=True),
    Flag("concealed_kongs", "TILES", is_repeatable=True),
    Flag("flowers", "TILES", is_repeatable=True),
    Flag("self_drawn"),
    Flag("seat_wind", "WIND"),
    Flag("round_wind", "WIND"),
    Flag("replacement", "NUMBER"),
    Flag("robbed"),
    Flag("last_tile"),
    Flag("heavenly"),
    Flag("earthly"),
)
_JSON_FIELDS = ("verdict", "faan", "patterns", "groups", "win")
_NO_FLOWERS = ("", "none", "no", "0", "-", "無", "无", "無花", "无花")


def _run(
    options: Mapping[str, Any],
    words: Sequence[str],
    *,
    win: str | None = None,
    exposed: Sequence[str] = (),
    concealed_kongs: Sequence[str] = (),
    flowers: Sequence[str] = (),
    **ways: str | bool,
) -> ScoreReport:
    if not words and not flowers:
        raise InvalidInput("score.no-hand")
    shown = [text for text in flowers if fold(text) not in _NO_FLOWERS]
    hand = replace(parse_hand(words, exposed, concealed_kongs, shown), **_read_ways(ways))
    if win is not None:
        if len(tiles := read_tiles(win)) != 1:
            raise InvalidInput("score.one-winning-tile", text=quote(win))
        hand = hand.won_on(tiles[0])
    game = game_with(options)
    # As in `mahjong.score`, saying nothing of flowers does not claim the faan for having none.
    mentions_flowers = bool(flowers or hand.flowers) or "flowers" in options
    ignores_flowers = rule_set(game.options).flowers and not mentions_flowers
    if ignores_flowers:
        game = game_with({**options, "flowers": False})
    verdict = verdict_on(hand, game)
    lines = list(_lines(game, hand, verdict))
    if ignores_flowers:
        lines.append([StyledText(say("command.score.flowers-unsaid"), "faint")])
    fields = {name: getattr(verdict, name) for name in _JSON_FIELDS}
    pays = _pays(verdict) if verdict.payments else None
    return ScoreReport(game, {**fields, "pays": pays, "waits": verdict.waits}, lines)


def _read_ways(given: Mapping[str, Any]) -> dict[str, Any]:
    """Read how the hand won. A replacement implies self-drawn, and `--earthly` a seat not East."""
    ways = {"seat_wind": "S" if "earthly" in given else "E", "round_wind": "E", **given}
    for name in ("seat_wind", "round_wind"):
        ways[name] = WINDS[read_seat(ways[name])]
    ways["replacement"] = read_number(given.get("replacement", 0), "--replacement", 0, GROUPS)
    if ways["replacement"] or "heavenly" in given:
        ways["self_drawn"] = True
    return ways


def _pays(verdict: Verdict) -> dict[str, object]:
    amounts = {due.role: due.amount for due in verdict.payments}
    if verdict.liability:
        amounts["each"] = verdict.total // (SEATS - 1)
    return {
        "discarder": None if verdict.self_drawn else verdict.payments[0].amount,
        "others": amounts.get("each", amounts.get("onlooker", 0)),
        "total": verdict.total,
        "liability": verdict.liability,
    }


def _lines(game: Game, hand: Hand, verdict: Verdict) -> Iterator[list[StyledText]]:
    rules = rule_set(game.options)
    bounds = {"min_faan": rules.min_faan, "limit": rules.limit}
    if "round_wind" in rules.conditions:
        yield [StyledText(say("command.score.conditions", vars(hand) | bounds))]
    yield []
    if verdict.waits:
        yield [StyledText(say("faan.waiting"), "strong")]
        for wait in verdict.waits:
            yield [StyledText(f"  {wait.tile}  ", "piece"), _wait_in_words(wait, rules.min_faan)]
    else:
        yield from ([line] for line in _hand_lines(hand, verdict))
        yield []
        yield from ([line] for line in _payment_lines(verdict, bounds))


def _wait_in_words(wait: Wait, min_faan: int) -> StyledText:
    if wait.on_discard is None or wait.self_drawn is None:
        return StyledText(say(f"mahjong.tile.{wait.tile}"))
    figures = {
        way: say("mahjong.faan" if faan >= min_faan else "faan.not-enough", {"faan": faan})
        for way, faan in (("fed", wait.on_discard), ("drawn", wait.self_drawn))
    }
    return StyledText(say("faan.wait", {"tile": wait.tile, **figures}))


def _hand_lines(hand: Hand, verdict: Verdict) -> Iterator[StyledText]:
    """Yield the hand split into its groups, the winning tile, and each pattern."""
    laid_down = replace(hand, concealed=()).to_text()
    yield StyledText(" ".join([*map(write_tiles, verdict.groups), laid_down]).strip(), "strong")
    if verdict.win:
        key = "faan.won-by-drawing" if verdict.self_drawn else "faan.won-on"
        yield StyledText(say(key, {"tile": verdict.win}))
    for name, faan in verdict.patterns:
        yield StyledText(f"{faan:4}  {say(f'mahjong.pattern.{name}')}")


def _payment_lines(verdict: Verdict, bounds: Mapping[str, int]) -> Iterator[StyledText]:
    """Yield what the hand is worth and who pays it, or how far it is under the minimum."""
    values = {**vars(verdict), **bounds}
    if verdict.short_by:
        yield StyledText(say("faan.too-small", values), "failure")
        return
    worth = "mahjong.faan" if verdict.paid_faan == verdict.faan else "faan.over-limit"
    yield StyledText(say("faan.complete" if verdict.faan is None else worth, values), "success")
    for due in verdict.payments:
        yield StyledText(say(f"faan.pays.{due.role}", {"amount": due.amount}), "strong")
        if verdict.faan is not None:
            yield StyledText("  " + say("list-separator").join(map(str, due.working)), "faint")
    yield StyledText(say("faan.collects", values))
    if verdict.liability:
        yield StyledText(say("faan.liability"), "warning")


SCORE_COMMAND = ScoreCommand(_FLAGS, _run)
