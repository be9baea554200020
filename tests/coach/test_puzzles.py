import re

import pytest

from chaguan.coach.evaluation import smallest_mistake
from chaguan.lessons.puzzles import puzzles_of
from scripts.mine_puzzles import WANTED, answer_to, weighed_again
from tests.coach.test_comparing import is_against
from tests.extent import usually


@pytest.mark.parametrize("game", WANTED)
def test_thirty_or_more_that_the_rules_can_reach(game):
    puzzles = puzzles_of(game)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 30
    for puzzle in puzzles:
        assert puzzle.best in puzzle.state.legal_actions(puzzle.seat)


@pytest.mark.parametrize("game", WANTED)
def test_the_deeper_search_still_confirms_the_answers(game):
    for puzzle in puzzles_of(game)[: usually(1, thoroughly=None)]:
        again = weighed_again(puzzle)
        assert again.margin == pytest.approx(puzzle.margin, abs=0.002)
        assert again.evaluation.values == pytest.approx(puzzle.evaluation.values, abs=0.002)
        for now, stored in zip(
            again.evaluation.estimates, puzzle.evaluation.estimates, strict=True
        ):
            assert (now.name, now.figures) == (stored.name, pytest.approx(stored.figures, abs=0.1))


def test_the_miner_would_find_a_puzzle_again():
    puzzle = puzzles_of("shuanglu")[0]
    assert answer_to(puzzle.state.view(puzzle.seat))[0] == puzzle.best


@pytest.mark.parametrize("game", WANTED)
def test_a_wrong_try_says_what_it_gives_up_and_names_nothing_of_the_answer(game):
    for puzzle in puzzles_of(game)[:: usually(4, thoroughly=1)]:
        view = puzzle.state.view(puzzle.seat)
        best = view.read_action(puzzle.best)
        assert not is_against(puzzle.reason_for(best).points[0])
        for place, action in enumerate(view.legal_actions):
            if action == best:
                continue
            assert puzzle.evaluation.loss(place) > smallest_mistake(view)
            for point in puzzle.reason_for(action).points:
                assert is_against(point), (puzzle.id, action, str(point))
                assert "verb" not in point.values
                # A set that the try splits is named whole, and is the try's own.
                if point.key != "heaven-nine.worse.splits":
                    assert named_in(point) <= {*action.tiles, *re.findall(r"\d+", action.text)}


def named_in(point):
    """The tiles and the points of the board."""
    values = point.values
    return {*values.get("tiles", ()), *map(str, values.get("points", ())), values.get("tile")} - {
        None
    }


def tried(game, puzzle_id, action):
    puzzle = next(each for each in puzzles_of(game) if each.id == puzzle_id)
    return puzzle.reason_for(puzzle.state.read_action(puzzle.seat, action))


def test_two_plays_that_leave_the_same_lone_horse_are_told_apart():
    assert tried("shuanglu", "ping-20-13", "bar/21 6/1") == (
        "buries one more horse than the best on points 1 and 2, where it can do little; "
        "has less chance to win: 37%, against 43% for the best"
    )
    assert tried("shuanglu", "ping-20-13", "bar/21 13/8").startswith("has more chance to win: 43%")


def test_a_missed_hit_is_mentioned_and_not_shown():
    assert tried("shuanglu", "ping-22-24", "8/6 6/4") == (
        "misses a hit; has less chance to win: 62%, against 71% for the best"
    )


def test_a_wrong_try_does_not_recommend_another_wrong_one():
    reason = tried("mahjong", "hong-kong-106-236", "discard 9s")
    assert all(is_against(point) and not named_in(point) for point in reason.points)
