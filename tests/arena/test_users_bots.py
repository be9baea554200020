"""Bots that a user wrote: finding them, and naming them when they fail."""

import random
import shutil

import pytest

from chaguan import IllegalAction, InvalidInput
from chaguan.arena import BotFailed, run
from chaguan.arena.batch import play_deals
from chaguan.arena.config import make_config
from chaguan.core.words import in_language
from tests.arena import players
from tests.arena.players import FOUR_SEATS, QUICK_GAME, figures, first, last, refusal_code

MY_BOT = """
from myhabits import PLACE

def choose(view):
    return view.legal_actions[PLACE]

class Agent:
    def choose(self, view):
        return str(view.legal_actions[PLACE]).upper()

agent = Agent()
"""


def write_bot(folder, place=0):
    (folder / "mybot.py").write_text(MY_BOT, encoding="utf-8")
    (folder / "myhabits.py").write_text(f"PLACE = {place}", encoding="utf-8")


def against_novices(bot):
    return run(FOUR_SEATS, [bot, "novice"], deals=3)


def failure_of(bot):
    with pytest.raises(BotFailed) as failure:
        against_novices(bot)
    return failure.value


@pytest.mark.parametrize("name", ["mybot:choose", "./mybot.py:choose", "mybot:agent.choose"])
def test_a_bot_is_found_in_the_current_folder(folder, name):
    write_bot(folder)
    assert figures(against_novices(name)) == figures(against_novices(first))


def test_an_edit_between_runs_is_played(folder):
    write_bot(folder, place=0)
    before = against_novices("mybot:choose")
    write_bot(folder, place=-1)
    after = against_novices("mybot:choose")
    assert figures(before) != figures(after) == figures(against_novices(last))


def test_a_worker_without_the_users_folder_plays_the_files_that_it_is_sent(folder):
    own = folder / "own"
    own.mkdir()
    write_bot(own)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(own)
        config = make_config(FOUR_SEATS, ["mybot:choose", "novice"], 0)
    shutil.rmtree(own)
    expected = make_config(FOUR_SEATS, [first, "novice"], 0)
    sent, local = (play_deals(each, range(1, 3)).totals for each in (config, expected))
    assert sent.sample == local.sample != 0


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("mybot", "arena.bad-bot"),
        ("bots/mybot:choose", "arena.bad-bot"),
        ("mybot:pick", "arena.no-callable"),
        ("mybot:Agent", "arena.bot-is-class"),
        ("mybot:agent", "arena.not-callable"),
        ("myother:choose", "arena.cannot-import"),
        ("mybroken:choose", "arena.cannot-import"),
        ("json:choose", "arena.name-taken"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused(folder, name, code):
    write_bot(folder)
    (folder / "mybroken.py").write_text("def choose(view)", encoding="utf-8")
    (folder / "json.py").write_text(MY_BOT, encoding="utf-8")
    assert refusal_code(against_novices, name) == code


def test_too_much_code_is_refused(folder):
    write_bot(folder)
    with (folder / "myhabits.py").open("ab") as file:
        file.truncate(16 * 2**20)
    with pytest.raises(InvalidInput, match="mybot come to more than 16 MB"):
        against_novices("mybot:choose")


def test_the_global_generators_are_seeded_for_a_bot_and_then_put_back():
    before = random.getstate()
    result = against_novices(players.lucky)
    assert random.getstate() == before
    random.random()
    assert against_novices(players.lucky) == result


def test_a_bot_that_raises_is_named_with_the_position():
    failure = failure_of(players.raising)
    assert str(failure).startswith("raising raised an exception in deal 1 at seat 1. RuntimeError")
    assert f"The position: {failure.values['position']}\n" in str(failure)
    assert 'raise RuntimeError("out of tea")' in str(failure)
    assert FOUR_SEATS.from_text(failure.values["position"]).to_act == (1,)
    assert isinstance(failure.__cause__, RuntimeError)


def test_a_bot_that_exits_is_named():
    assert str(failure_of(players.exiting)).startswith("exiting tried to exit in deal 1")


@pytest.mark.parametrize("answer", ["play 66 66 66", "", None, 0, ["pass"]])
def test_an_illegal_action_is_named_with_the_rules_own_reason(answer):
    failure = failure_of(lambda view: answer)
    assert (failure.code, failure.values["bot"]) == ("arena.bot-illegal", "<lambda>")
    position = FOUR_SEATS.from_text(failure.values["position"])
    with pytest.raises(IllegalAction) as refused:
        position.play(failure.values["seat"], answer)
    for language in ("en", "zh-Hant"):
        with in_language(language):
            assert str(refused.value) in str(failure)


def test_a_deal_that_never_ends_stops_the_run(monkeypatch):
    monkeypatch.setattr("chaguan.arena.batch.MAX_ACTIONS", 2)
    with pytest.raises(BotFailed, match="Deal 1 is not over after 2 actions"):
        run(QUICK_GAME, ["random"], deals=2)
