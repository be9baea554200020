"""Lessons and puzzles through a real server."""

import json

import pytest

from chaguan.core.words import LANGUAGES, say
from chaguan.games import GAMES
from chaguan.lessons.lesson import lessons_of
from chaguan.lessons.puzzles import puzzles_of
from tests.extent import usually

RANKS = "/lessons/heaven-nine/ranks"


def refusal(answer):
    return answer.status_code, answer.json()["code"]


@pytest.mark.parametrize("game", GAMES)
def test_a_course_lists_its_lessons_and_its_table_opens(server, game):
    course = server.http.get(f"/lessons/{game}?language=zh-Hans").json()
    titles = [lesson.title["zh-Hans"] for lesson in lessons_of(game)]
    assert [lesson["title"] for lesson in course["lessons"]] == titles
    assert course["puzzles"] == [puzzle.id for puzzle in puzzles_of(game)]

    last = server.http.get(f"/lessons/{game}/{lessons_of(game)[-1].name}?language=en").json()
    assert last["table"]["options"]["rules"] == last["steps"][-1]["frames"][0]["options"]["rules"]
    for table in (course["table"], last["table"]):
        assert set(table["seats"][1:]) == {"novice"}
        assert server.http.post("/api/tables", json=table).status_code == 201


def test_a_lesson_comes_in_one_language_without_its_answers_or_the_other_hands(server):
    (step, *_) = lessons_of("heaven-nine")[0].steps
    for language in LANGUAGES:
        sent = server.http.get(f"{RANKS}?language={language}").json()
        text = json.dumps(sent, ensure_ascii=False)
        assert [each for each in LANGUAGES if step.task[each] in text] == [language]
        assert step.right[0].word[language] not in text
        assert step.task[language] not in server.http.get(f"/static/locales/{language}.json").text
    (frame,) = sent["steps"][0]["frames"]
    assert frame["view"]["open_hands"] is None
    assert frame["prompt"]["actions"] == ["play 66", "play 55", "play 64"]


def test_a_try_is_played_out_and_checked(server):
    def tried(action):
        return server.http.post(f"{RANKS}/0?language=en", json={"action": action})

    wrong = tried("play 55").json()
    assert not wrong["right"]
    assert "beat that with the Human" in wrong["word"]
    assert [len(frame["view"]["trick"]) for frame in wrong["frames"]] == [1, 2, 3, 0]
    assert [frame["prompt"] for frame in wrong["frames"]] == [None] * 4
    assert tried(server.http.get(f"{RANKS}/0/answer").json()["action"]).json()["right"]
    assert refusal(tried("discard 64")) == (422, "heaven-nine.lead-face-up")
    assert refusal(tried("play " * 1000)) == (422, "text-too-long")
    assert refusal(tried(66)) == (422, "server.bad-field")


@pytest.mark.parametrize(
    "path",
    [
        "/learn/go",
        "/learn/heaven-nine/kongs",
        "/learn/ta-gou-ta-doi/puzzles/1",
        "/lessons/__pycache__?language=en",
        "/lessons/heaven-nine?language=fr",
        f"{RANKS}?language=fr",
        f"{RANKS}/2/answer",
        f"{RANKS}/-1/answer",
        "/puzzles/go/1",
        "/puzzles/heaven-nine/1/answer",
    ],
)
def test_an_address_that_names_nothing_is_refused(server, path):
    assert refusal(server.http.get(path)) == (404, "server.no-route")


@pytest.mark.parametrize("game", ["heaven-nine", "mahjong", "shuanglu"])
def test_a_puzzle_keeps_its_answer_until_it_is_found_or_asked_for(server, game):
    assert puzzles_of(game)
    for puzzle in usually(puzzles_of(game)[:1], thoroughly=puzzles_of(game)):
        address, view = f"/puzzles/{game}/{puzzle.id}", puzzle.state.view(puzzle.seat)
        posed = server.http.get(address).json()
        assert posed.keys() == {"puzzles", "table"}
        assert posed["table"]["view"] | {"totals": None, "match": None} == view.to_json()
        assert server.http.get(f"{address}/answer").json() == {"action": puzzle.best}

        wrong = next(action for action in view.legal_actions if action != puzzle.best)
        for action, is_right in ((wrong, False), (view.read_action(puzzle.best), True)):
            verdict = server.http.post(address, json={"action": action.text}).json()
            assert (verdict["right"], len(verdict["frames"])) == (is_right, int(is_right))
            assert verdict["margin"] == (puzzle.margin if is_right else None)
            clauses = [say(point["key"], point["values"]) for point in verdict["points"]]
            assert "; ".join(clauses) == puzzle.reason_for(action)


def test_a_refusal_does_not_give_a_puzzle_away(server):
    puzzle = puzzles_of("shuanglu")[0]
    answer = server.http.post(f"/puzzles/shuanglu/{puzzle.id}", json={"action": "pass"})
    assert answer.json()["code"] == "learn.must-move"
    assert answer.json()["values"] == {}


def test_a_claim_that_solves_a_puzzle_is_carried_out(server):
    puzzle = next(each for each in puzzles_of("mahjong") if each.best.startswith(("chow", "pung")))
    verdict = server.http.post(f"/puzzles/mahjong/{puzzle.id}", json={"action": puzzle.best}).json()
    (frame,) = verdict["frames"]
    assert (frame["view"]["phase"], frame["view"]["turn"]) == ("claimed", puzzle.seat)
