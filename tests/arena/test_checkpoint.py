"""Stopping a run, and going on with it."""

import json
import random

import pytest

import chaguan
from chaguan import InvalidInput
from chaguan.arena import run
from tests.arena.players import FOUR_SEATS, QUICK_GAME, first, refusal_code

RUN = {"game": QUICK_GAME, "bots": ["novice", "random"], "deals": 6}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.json"


def test_a_stopped_run_goes_on_to_the_same_result(path):
    def stop(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(**RUN, checkpoint=path, progress=stop)
    told = []
    resumed, whole = run(**RUN, checkpoint=path, progress=told.append), run(**RUN)
    assert told[0] == 1
    assert resumed == whole
    assert resumed.thinking[0].decisions == whole.thinking[0].decisions
    assert list(path.parent.iterdir()) == [path]


def test_the_draft_of_a_killed_run_is_cleared_away(path):
    for name in ("run.json.4242.draft", "run.json.mine.draft"):
        path.with_name(name).touch()
    run(**RUN, checkpoint=path)
    assert {file.name for file in path.parent.iterdir()} == {"run.json", "run.json.mine.draft"}


@pytest.mark.parametrize("saved", [2, 6])
def test_deals_can_be_added_to_a_finished_run(path, saved):
    given = RUN | {"bots": [first, "novice"]}
    run(**given | {"deals": saved}, checkpoint=path)
    told = []
    assert run(**given | {"deals": 9}, checkpoint=path, progress=told.append).deals == 9
    assert told[0] == saved
    assert run(**given | {"deals": 9}, checkpoint=path) == run(**given | {"deals": 9})
    assert refusal_code(run, **given, checkpoint=path) == "arena.past-the-end"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": FOUR_SEATS}, "another game"),
        ({"game": chaguan.load("ta-gou-ta-doi", players=3)}, "other options"),
        ({"seed": 1}, "another seed"),
        ({"bots": ["novice:2", "random"]}, "other bots"),
        ({"bots": [chaguan.bot("novice", seed=1), "random"]}, "other code or settings"),
    ],
)
def test_another_runs_file_is_refused_and_kept(path, change, words):
    run(**RUN, checkpoint=path)
    before = path.read_bytes()
    with pytest.raises(InvalidInput, match=words):
        run(**RUN | change, checkpoint=path)
    assert path.read_bytes() == before


def test_a_bot_whose_files_were_edited_is_refused(folder, path):
    (folder / "mybot.py").write_text("from myhabits import choose", encoding="utf-8")
    (folder / "myhabits.py").write_text(
        "def choose(view): return view.legal_actions[0]", encoding="utf-8"
    )
    given = RUN | {"bots": ["mybot:choose", "random"], "checkpoint": path}
    run(**given)
    (folder / "myhabits.py").write_text(
        "def choose(view): return view.legal_actions[-1]", encoding="utf-8"
    )
    with pytest.raises(InvalidInput, match="other code or settings"):
        run(**given)


@pytest.mark.parametrize("part", ["rules/state.py", "hands/shapes.py", "bots/weights/net.npz"])
def test_an_edit_to_any_part_of_the_game_is_refused(monkeypatch, tmp_path, path, part):
    file = tmp_path / "game" / part
    file.parent.mkdir(parents=True)
    file.write_bytes(b"before")
    monkeypatch.setattr("chaguan.arena.checkpoint.folder_of", lambda game: tmp_path / "game")
    run(**RUN, checkpoint=path)
    file.write_bytes(b"after")
    with pytest.raises(InvalidInput) as refused:
        run(**RUN, checkpoint=path)
    assert (refused.value.code, refused.value.values["part"]) == ("arena.other-run", "chaguan")


def test_a_bot_that_was_trained_further_is_refused(path):
    weights = {"place": 0}

    def learner(view):
        return view.legal_actions[weights["place"]]

    given = RUN | {"bots": [learner, "random"], "checkpoint": path}
    run(**given)
    weights["place"] = -1
    assert refusal_code(run, **given) == "arena.bots-changed"


def test_a_bot_with_luck_of_its_own_may_go_on(path):
    luck = random.Random(1)
    given = RUN | {"bots": [lambda view: luck.choice(view.legal_actions)], "checkpoint": path}
    run(**given)
    assert run(**given | {"deals": 8}).deals == 8


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-20],
        lambda text: text.replace('"wins": ', '"wins": 1'),
        lambda text: text + " " * 2**20,
        lambda text: "[" * 100_000,
        lambda text: "{}",
        lambda text: "3",
    ],
    ids=["cut", "edited", "large", "deep", "object", "number"],
)
def test_any_other_file_is_refused_and_kept(path, spoil):
    run(**RUN, checkpoint=path)
    spoiled = spoil(path.read_text(encoding="utf-8"))
    path.write_text(spoiled, encoding="utf-8")
    assert refusal_code(run, **RUN, checkpoint=path) == "arena.not-a-checkpoint"
    assert path.read_text(encoding="utf-8") == spoiled


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_is_read(path, encoding):
    result = run(**RUN, checkpoint=path)
    tidied = json.dumps(json.loads(path.read_text(encoding="utf-8")), indent=2, sort_keys=True)
    path.write_text(tidied, encoding=encoding, newline="\r\n")
    told = []
    assert run(**RUN, checkpoint=path, progress=told.append) == result
    assert told == [6]


def test_an_empty_file_starts_a_run(path):
    path.touch()
    assert run(**RUN, checkpoint=path) == run(**RUN)


def test_a_place_that_cannot_hold_the_file_is_named(path):
    assert refusal_code(run, **RUN, checkpoint=path.parent) == "arena.not-a-checkpoint"
    path.touch()
    assert refusal_code(run, **RUN, checkpoint=path / "inside.json") == "arena.cannot-save"
