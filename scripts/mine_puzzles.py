"""Find puzzles in bots' games, and write them to the package: `python -m scripts.mine_puzzles`.

With `--keep`, the positions stay, as players' progress does, and are only weighed again.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path

import chaguan
from chaguan.coach.evaluation import evaluate, smallest_mistake
from chaguan.core.action import WIN, Action
from chaguan.core.coach import Evaluation
from chaguan.core.view import View
from chaguan.games import spec_of
from chaguan.lessons import puzzles
from chaguan.lessons.puzzles import Puzzle, puzzles_of

WANTED = {
    "heaven-nine": {"wong": 24, "hong-kong": 12},
    "mahjong": {"simple": 24, "hong-kong": 12},
    "shuanglu": {"ping": 36},
}
SEATS = {"shuanglu": 0}
"""Black's board is the mirror image of the one that the lessons teach."""
FEWEST_CHOICES = 3
CLEARLY = 1.5
"""Every other action must lose so many times the smallest mistake."""
MOST_ALIKE = 1 / 4
"""The largest share of a rule set's puzzles whose answers may have the same kind of reason."""
DRAWBACKS = {
    f"heaven-nine.reason.{name}" for name in ("splits", "gives-up", "spends-last", "spends-best")
}
"""An answer that is best in spite of one of these has a reason that would teach nothing."""


def clear_margin(view: View, evaluation: Evaluation) -> float | None:
    """The best action's lead, if every other is a mistake by a wide margin."""
    _, *others = evaluation.best_first
    least = CLEARLY * smallest_mistake(view)
    is_clear = all(evaluation.is_clearly_worse(choice, least) for choice in others)
    return evaluation.loss(others[0]) if is_clear else None


def kind_of(view: View, action: Action) -> tuple[str, ...]:
    """The keys of what can be said of the action by itself."""
    return tuple(point.key for point in spec_of(view.game).coach().explain(view, action))


def stored_search(view: View) -> tuple[dict[str, str], dict[str, str]]:
    """A puzzle's `estimates` and `weighed`."""
    values, _, estimates = evaluate(view)
    rows = zip(values, *(each.figures for each in estimates), strict=True)
    weighed = {
        action.text: " ".join(f"{figure:z.5g}" for figure in row)
        for action, row in zip(view.legal_actions, rows, strict=True)
    }
    return {each.name: f"{each.weight:.5g} {each.decimals}" for each in estimates}, weighed


def answer_to(view: View) -> tuple[str, float] | None:
    """The best action and its margin, if the position makes a puzzle."""
    actions = view.legal_actions
    if len(actions) < FEWEST_CHOICES or WIN in actions:
        return None
    usual = evaluate(view)
    best = actions[usual.best_first[0]]
    is_obvious = chaguan.bot("novice", seed=0).choose(view) == best
    if is_obvious or not clear_margin(view, usual) or DRAWBACKS.intersection(kind_of(view, best)):
        return None
    deep = evaluate(view, deep=True)
    margin = clear_margin(view, deep)
    if margin is None or actions[deep.best_first[0]] != best:
        return None
    return best.text, round(margin, 3)


def puzzles_in_a_deal(game: str, rules: str, seed: int) -> Iterator[Puzzle]:
    state, bot = chaguan.load(game, rules=rules).deal(seed), chaguan.bot("regular", seed)
    # One seat is watched, and from a later move in some deals, or all would be openings.
    watched, passed_over = SEATS.get(game, seed % state.game.num_seats), seed % 5 * 3
    actions: list[str] = []
    while not state.is_over:
        seat = state.to_act[0]
        view = state.view(seat)
        if seat == watched and len(actions) >= passed_over and (answer := answer_to(view)):
            yield Puzzle(game, rules, seed, tuple(actions), seat, *answer, *stored_search(view))
        action = bot.choose(view)
        actions.append(f"{seat}: {action}")
        state = state.play(seat, action)


def mine(game: str, rules: str, wanted: int) -> list[Puzzle]:
    """At most one from each deal."""
    found: list[Puzzle] = []
    kinds: Counter[tuple[str, ...]] = Counter()
    for seed in count(1):
        for puzzle in puzzles_in_a_deal(game, rules, seed):
            view = puzzle.state.view(puzzle.seat)
            kind = kind_of(view, view.read_action(puzzle.best))
            if kinds[kind] < MOST_ALIKE * wanted:
                kinds[kind] += 1
                found.append(puzzle)
                break
        if len(found) == wanted:
            break
    print(f"{game} {rules}: {wanted} puzzles from {seed} deals", flush=True)
    return sorted(found, key=difficulty)


def weighed_again(puzzle: Puzzle) -> Puzzle:
    """A puzzle stays while both searches put its answer ahead by a wide margin."""
    view = puzzle.state.view(puzzle.seat)
    for evaluation in (evaluate(view), evaluate(view, deep=True)):
        best, second = evaluation.best_first[:2]
        margin = round(evaluation.loss(second), 3)
        if view.legal_actions[best] != puzzle.best or margin < CLEARLY * smallest_mistake(view):
            raise SystemExit(f"{puzzle.game} {puzzle.id} no longer has one clear answer")
    estimates, weighed = stored_search(view)
    return replace(puzzle, margin=margin, estimates=estimates, weighed=weighed)


def difficulty(puzzle: Puzzle) -> tuple[bool, float]:
    """Those that `regular` solves come first, and of those the ones with the widest margin."""
    view = puzzle.state.view(puzzle.seat)
    is_hard = chaguan.bot("regular", seed=0).choose(view) != puzzle.best
    return is_hard, -puzzle.margin / smallest_mistake(view)


def write(game: str, found: list[Puzzle]) -> None:
    rows = [asdict(puzzle) | {"actions": ", ".join(puzzle.actions)} for puzzle in found]
    for row in rows:
        del row["game"]
    path = Path(puzzles.__file__).with_name(f"{game}.json")
    path.write_text(json.dumps(rows, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(WANTED), help="only these")
    parser.add_argument("--keep", action="store_true", help="weigh the same positions again")
    arguments = parser.parse_args()
    for game in arguments.games:
        if arguments.keep:
            found = [weighed_again(puzzle) for puzzle in puzzles_of(game)]
        else:
            found = [puzzle for each in WANTED[game].items() for puzzle in mine(game, *each)]
        write(game, found)


if __name__ == "__main__":
    main()
