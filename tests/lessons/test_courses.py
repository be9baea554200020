"""Every step of every lesson, played through the real rules."""

import re

import pytest
from pydantic import ValidationError

from chaguan import IllegalAction
from chaguan.core.words import ENGLISH, LANGUAGES, SIMPLIFIED, TRADITIONAL
from chaguan.games import GAMES, find_rulebook
from chaguan.lessons.lesson import LEARNER, Lesson, attempt, lessons_of, opening_of, solution
from tests.lessons.claims import untrue
from tests.words import translating

LESSONS = [lesson for game in GAMES for lesson in lessons_of(game)]
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda it: f"{it.game}-{it.name}")


def words_of(lesson):
    yield from (lesson.title, lesson.idea, *(figure.caption for figure in lesson.figures))
    for step in lesson.steps:
        yield step.task
        yield from (answer.word for answer in (*step.right, *step.wrong))


def entries(language):
    return {
        f"{lesson.game}/{lesson.name}/{place}": words[language]
        for lesson in LESSONS
        for place, words in enumerate(words_of(lesson))
    }


def changed(lesson, **first_step):
    fields = lesson.model_dump(by_alias=True)
    return Lesson.model_validate(fields | {"step": [fields["step"][0] | first_step]})


@every_lesson
def test_every_legal_action_gets_a_word_that_is_true_of_it(lesson):
    for number, step in enumerate(lesson.steps):
        state = opening_of(lesson, number)[-1]
        assert untrue(step.claims, state) == {}
        outcomes = {
            action.text: attempt(lesson, number, action.text)
            for action in state.legal_actions(LEARNER)
        }
        for action, (_, answer, states) in outcomes.items():
            assert untrue(answer.claims, states[-1]) == {}, (number, action)
            assert states[-1].payments or not answer.show_payments
        heard = [outcome.answer for outcome in outcomes.values()]
        assert [answer for answer in (*step.right, *step.wrong) if answer not in heard] == []

        # After every wrong try, the step is as it was and its solution still holds.
        assert opening_of(lesson, number)[-1].view(LEARNER) == state.view(LEARNER)
        assert attempt(lesson, number, solution(lesson, number)).is_right
        following = lesson.steps[number + 1 : number + 2]
        if any(later.position is None and later.setup is None for later in following):
            assert sum(outcome.is_right for outcome in outcomes.values()) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_course_has_six_lessons_or_more_before_its_first_deal(game):
    lessons = lessons_of(game)
    further = [lesson.further for lesson in lessons]
    assert further == sorted(further)
    assert further.count(False) >= 6
    assert len({lesson.name for lesson in lessons} - {"puzzles"}) == len(lessons)
    assert all(2 <= len(lesson.steps) <= 4 for lesson in lessons)


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_set_is_taught(game):
    """One that no step is played by differs so little that a word names it."""
    played = {
        opening_of(lesson, number)[-1].game.options["rules"]
        for lesson in lessons_of(game)
        for number in range(len(lesson.steps))
    }
    words = " ".join(each[ENGLISH] for lesson in lessons_of(game) for each in words_of(lesson))
    named = {term.lower() for term in re.findall(r"\*\*(.*?)\*\*", words)}
    assert set(find_rulebook(game).options[0].choices) <= played | named


def test_heaven_nine_goes_from_the_ranks_to_the_chickens():
    names = {lesson.name for lesson in lessons_of("heaven-nine") if not lesson.further}
    assert {"ranks", "families", "following", "last-trick", "chickens", "scoring"} <= names


@pytest.mark.parametrize(
    ("language", "encoding"), [(TRADITIONAL, "big5hkscs"), (SIMPLIFIED, "gb2312")]
)
def test_a_translation_is_whole(language, encoding):
    english, chinese = entries(ENGLISH), entries(language)
    assert translating.left_in_english(english, chinese) == set()
    assert translating.narrow_punctuation(english, chinese) == set()
    assert translating.in_the_other_script(chinese, encoding) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_stress_is_closed(language):
    assert [key for key, text in entries(language).items() if text.count("**") % 2] == []


def test_an_illegal_try_gets_the_rules_own_reason():
    with pytest.raises(IllegalAction, match="Only a stronger Knight beats Seven"):
        attempt(lessons_of("heaven-nine")[1], 0, "play 66")


def test_replies_are_shown_one_by_one_and_passes_not_at_all():
    winning = next(lesson for lesson in lessons_of("mahjong") if lesson.name == "winning")
    latest = [state.view(LEARNER).history[-1].code for state in opening_of(winning, 2)]
    assert latest == ["mahjong.drew", "mahjong.discarded"] * 2


def test_a_false_claim_is_found():
    state = attempt(lessons_of("heaven-nine")[0], 0, "play 55").states[-1]
    claims = {"taken_by": 0, "holders": {"66": []}, "turn": {"at_least": 2}, "is_over": False}
    assert untrue(claims, state) == {"taken_by": 1, "holders": {"66": [0]}, "turn": 1}


def test_a_faulty_lesson_says_what_is_wrong():
    lesson = lessons_of("heaven-nine")[0]
    with pytest.raises(ValidationError, match="needs words in each of"):
        changed(lesson, task={"en": "Lead Heaven."})
    with pytest.raises(ValidationError, match="spotlite"):
        changed(lesson, spotlite=["66"])
    with pytest.raises(ValueError, match="no word for play 55"):
        attempt(changed(lesson, wrong=[]), 0, "play 55")
    with pytest.raises(ValueError, match="no legal action that fits 'play 11'"):
        opening_of(changed(lesson, opening=["play 11"]), 0)
    with pytest.raises(ValueError, match="needs a position"):
        opening_of(changed(lesson, position=None), 0)
