"""Playing a record through the rules again, checking every action and score."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from chaguan.core.deal import Deal
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.game import make_game, split_options
from chaguan.core.match import Match
from chaguan.core.record import FORMAT, MAX_DEALS, field, read_deal, read_players
from chaguan.core.rulebook import Rulebook
from chaguan.core.text import quote, read_number


def replay_record(record: object, find_rulebook: Callable[[str], Rulebook]) -> Match:
    version = read_number(field(record, "format", object), "format", 1, 10**9)
    if version > FORMAT:
        raise InvalidInput("record.newer-format", found=version, known=FORMAT)
    rulebook = find_rulebook(field(record, "game", str))
    rule_options, match_options = split_options(rulebook, field(record, "options", dict))
    match = Match(make_game(rulebook, rule_options), **match_options)
    if isinstance(record, Mapping) and record.get("players") is not None:
        match.players = read_players(record["players"], match.game.num_seats)

    deals = field(record, "deals", list)
    if len(deals) > MAX_DEALS:
        raise InvalidInput("record.too-many", name="deals", limit=MAX_DEALS)
    for number, written in enumerate(deals, 1):
        try:
            match = _add_deal(match, read_deal(written, match.game.num_seats))
        except Refusal as wrong:
            raise InvalidInput(
                "record.bad-deal", deal=number, cause=wrong.code, reason=str(wrong)
            ) from None
    return match


def _add_deal(match: Match, deal: Deal) -> Match:
    rulebook = match.game.rulebook
    if match.is_over:
        raise InvalidInput("match-over")
    if deal.revision > rulebook.revision:
        raise InvalidInput("record.newer-rules", found=deal.revision, known=rulebook.revision)
    conditions = rulebook.conditions(match.game, deal.luck.seed, deal.conditions)
    deal = replace(deal, conditions=conditions)
    try:
        return _play_through(match, deal)
    except Refusal:
        if deal.revision == rulebook.revision:
            raise
    # The rules were corrected after this deal was played. Its scores stand.
    with suppress(Refusal):
        match = match.with_deal(deal)
        for move in deal.moves[:-1]:
            played = match.play(*move)
            if played.state.is_over:
                break
            match = played
    return match.with_result(replace(deal, outdated=True))


def _play_through(match: Match, deal: Deal) -> Match:
    settled = match.game.rulebook.next_conditions(match.game, match.options, match.deals)
    for name, expected in settled.items():
        _check(name, deal.conditions[name], expected)

    match = match.with_deal(deal)
    for number, move in enumerate(deal.moves, 1):
        try:
            match = match.play(*move)
        except Refusal as illegal:
            raise InvalidInput(
                "record.illegal-move",
                number=number,
                seat=move.seat,
                action=quote(move.action),
                reason=str(illegal),
            ) from None
    if not match.state.is_over:
        raise InvalidInput("record.unfinished", count=len(deal.moves))
    _check("scores", list(deal.scores), list(match.state.scores))
    _check("winner", deal.winner, match.state.winner)
    thrown = match.state.throws_made()
    if len(deal.luck.throws) != len(thrown):
        raise InvalidInput("record.wrong-throws", found=len(deal.luck.throws), expected=len(thrown))
    return match


def _check(name: str, found: object, expected: object) -> None:
    if found != expected:
        raise InvalidInput("record.mismatch", name=name, found=str(found), expected=str(expected))
