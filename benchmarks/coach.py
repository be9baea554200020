"""How a review scores each level of bot: `python -m benchmarks.coach [NAME...]`.

With `--noise`, how often a deeper search overturns a mistake that a review would mark.
"""

import sys
import time
from itertools import pairwise
from math import hypot, sqrt
from statistics import fmean, quantiles, stdev
from typing import Any, NamedTuple

import chaguan
from benchmarks.rows import parser_for, picked, scaled
from chaguan import coach
from chaguan.bots.warming import warm_up
from chaguan.coach.evaluation import evaluate

# Each must be reviewed as worse than the next, by so many standard errors.
IN_ORDER, LEAST_ERRORS = ("random", "novice", "master"), 3
# `master` loses so little that its mean needs few deals.
MOST_DEALS = {"master": 50}


class Row(NamedTuple):
    game: str
    rules: str
    deals: int


ROWS = (
    Row("heaven-nine", "wong", 200),
    Row("heaven-nine", "hong-kong", 50),
    Row("mahjong", "simple", 120),
    Row("mahjong", "hong-kong", 240),
    Row("shuanglu", "ping", 20),
    Row("shuanglu", "sanliang", 24),
    Row("ta-gou-ta-doi", "easy", 100),
    Row("ta-gou-ta-doi", "hard", 40),
)


class Reviewed(NamedTuple):
    notes: tuple[coach.Note, ...]
    seconds: float

    @property
    def loss(self) -> float:
        return sum(note.loss for note in self.notes)


def one_deal(row: Row, level: str, seed: int) -> tuple[dict[str, Any], int]:
    """A record, and the seat in which the level played among `regular` bots."""
    match = chaguan.Match(chaguan.load(row.game, rules=row.rules), seed)
    own_seat = seed % match.game.num_seats
    while not match.state.is_over:
        seat = match.state.to_act[0]
        bot = chaguan.bot(level if seat == own_seat else "regular", seed)
        match = match.play(seat, bot.choose(match.view(seat)))
    return match.to_record(), own_seat


def reviews_of(row: Row, level: str) -> list[Reviewed]:
    reviews = []
    # Seeds 0 and 1 are the coach's own luck.
    for seed in range(100, 100 + min(row.deals, MOST_DEALS.get(level, row.deals))):
        record, seat = one_deal(row, level, seed)
        started = time.process_time()
        notes = coach.review(record, seat)
        reviews.append(Reviewed(notes, time.process_time() - started))
    return reviews


def show_levels(row: Row) -> bool:
    reviews = {level: reviews_of(row, level) for level in IN_ORDER}
    means, errors, cells = {}, {}, []
    for level, deals in reviews.items():
        losses = [deal.loss for deal in deals]
        means[level], errors[level] = fmean(losses), stdev(losses) / sqrt(len(losses))
        mistakes = fmean(sum(note.is_mistake for note in deal.notes) for deal in deals)
        cells.append(f"{means[level]:.3f} ± {errors[level]:.3f} ({mistakes:.1f})")
    slowest = max(deal.seconds for deals in reviews.values() for deal in deals)
    print(f"| {row.game} {row.rules} | {row.deals} | {' | '.join(cells)} | {slowest:.1f} s |")
    return all(
        means[worse] - means[better] > LEAST_ERRORS * hypot(errors[worse], errors[better])
        for worse, better in pairwise(IN_ORDER)
    )


def show_noise(row: Row) -> bool:
    """On `novice`'s deals: how far each loss moves, in noises, and the marks that fall."""
    notes = [note for deal in reviews_of(row, "novice") for note in deal.notes if note.loss]
    moves, overturned = [], 0
    for note in notes:
        values = dict(
            zip(note.view.legal_actions, evaluate(note.view, deep=True).values, strict=True)
        )
        deeper_loss = values[note.best] - values[note.played]
        overturned += note.is_mistake and deeper_loss <= 0
        if note.noise:
            moves.append(abs(deeper_loss - note.loss) / note.noise)
    mistakes, most = sum(note.is_mistake for note in notes), quantiles(moves, n=20)[-1]
    print(f"| {row.game} {row.rules} | {len(notes)} | {most:.1f} | {mistakes} | {overturned} |")
    return overturned <= mistakes / 100


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--noise", action="store_true")
    arguments = parser.parse_args()
    rows = picked({f"{row.game} {row.rules}": row for row in ROWS}, arguments.names)

    if arguments.noise:
        print("| Game | Losses | 19 in 20 move by less, in noises | Mistakes | Overturned |")
    else:
        print(f"| Game | Deals | {' | '.join(IN_ORDER)} | Slowest review |")
    show, all_met = show_noise if arguments.noise else show_levels, True
    for row in rows:
        warm_up(row.game)
        all_met &= show(row._replace(deals=scaled(row.deals, arguments.scale)))
        sys.stdout.flush()
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
