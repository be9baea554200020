"""`master` guesses the hidden hands from how the others have played, and plays each choice out."""

import numpy as np

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.kernels import Records
from chaguan.games.heaven_nine.bots import compiled_rules, search
from chaguan.games.heaven_nine.bots.compiled_rules import SET_NUMBERS, pack_tiles
from chaguan.games.heaven_nine.rules.options import SEATS
from chaguan.games.heaven_nine.rules.sampling import guess_hidden_rows, tricks_played
from chaguan.games.heaven_nine.rules.tricks import best_play
from chaguan.games.heaven_nine.rules.view import HeavenNineView

EFFORT = 400
"""The default number of guesses at the hidden tiles."""
_FIRST_ROUND = 50
_FINALISTS = 3


def choose(view: HeavenNineView, chance: Chance, effort: int) -> Action:
    """Return the play with the best total score, dropping the worst third after each round."""
    rules, tables = compiled_rules.pack_rules(view.options), guess_tables(view, chance, effort)
    plays = np.array([compiled_rules.pack_play(action) for action in view.legal_actions], np.int64)
    choices, totals = np.arange(len(plays)), np.zeros(len(plays))
    # Consecutive guesses of the walk are alike, so each round takes guesses from all along it.
    rounds = max(effort // _FIRST_ROUND, 1)
    for number in range(rounds):
        means = search.play_out(rules, tables[number::rounds].copy(), plays[choices])
        totals[choices] += means[search.SCORE]
        best_first = choices[np.argsort(-totals[choices], kind="stable")]
        choices = best_first[: max(2 * len(choices) // 3, _FINALISTS)]
    return view.legal_actions[int(choices[0])]


def guess_tables(view: HeavenNineView, chance: Chance, count: int) -> Records:
    """Return so many whole tables that the seat cannot tell from the real one."""
    rows = guess_hidden_rows(view, chance)
    rows[view.leading_seat] = []
    sizes = [len(row) for row in rows]
    starts = np.cumsum([0, *sizes], dtype=np.int64)
    hidden = search.HiddenTiles(
        tiles=np.array([pack_tiles([tile]) for row in rows for tile in row], np.int64),
        owners=np.repeat(np.arange(SEATS), sizes),
        starts=starts,
        hand_starts=np.maximum(starts[1:] - view.hand_sizes, starts[:-1]),
    )
    tables = np.repeat(compiled_rules.pack_table(view), count)
    if any(sizes):
        rules, rng = compiled_rules.pack_rules(view.options), np.random.default_rng(chance.seed())
        search.guess(rules, hidden, _seen_plays(view, sizes), rng, tables)
    return tables


def _seen_plays(view: HeavenNineView, row_sizes: list[int]) -> Records:
    """Pack the other seats' plays, by undoing the deal one play at a time."""
    shown, shown_later = int(compiled_rules.pack_table(view)["shown"][0]), [0] * SEATS
    won = list(view.won)
    put_down = [size - held for size, held in zip(row_sizes, view.hand_sizes, strict=True)]
    seen_plays = []
    for trick in reversed(tricks_played(view)):
        if len(trick) == SEATS:
            won[best_play(trick).seat] -= trick[0].size
        for place, play in reversed(list(enumerate(trick))):
            seat, played = play.seat, compiled_rules.FACE_DOWN
            if play.face_up:
                played = SET_NUMBERS[play.tiles]
                shown -= pack_tiles(play.tiles)
                shown_later[seat] += pack_tiles(play.tiles)
            else:
                put_down[seat] -= play.size
            if seat != view.seat:
                sets = trick[0].tiles, best_play(trick[: place or 1]).tiles
                turn = seat, won[seat], place, *(SET_NUMBERS[tiles] for tiles in sets), played
                seen_plays.append((*turn, put_down[seat], shown, shown_later[seat]))
    return np.array(seen_plays, search.SEEN_PLAY)
