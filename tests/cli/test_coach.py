import json

import pytest

from chaguan import coach, load
from chaguan.cli.play import show_hints
from chaguan.coach.hints import quick_hint
from chaguan.coach.reviews import MOST_MARKED, marked
from chaguan.games import GAMES, open_match
from chaguan.server.warmer import BackgroundWarmer
from tests.cli.running import chaguan_here, complaint
from tests.playing import finish_deal, play_match

RECORD = finish_deal(open_match("heaven-nine", {"deals": 1}, 3), "random").to_record(
    players=["Longjing", "[bold]Mei", "Jasmine", "Pu'er"]
)


@pytest.fixture(scope="module")
def notes():
    return coach.review(RECORD, 1)


@pytest.fixture
def saved(tmp_path):
    """As Notepad would save it."""
    text = json.dumps(RECORD, indent=2).replace("\n", "\r\n")
    (tmp_path / "match.json").write_bytes(text.encode("utf-8-sig"))
    return tmp_path / "match.json"


@pytest.mark.parametrize("game", GAMES)
def test_hint_prints_the_best_few_with_their_reasons(tmp_path, game):
    match = open_match(game, {}, 3)
    seat = match.state.to_act[0]
    shown = chaguan_here(tmp_path, "play", game, "--seed", 3, "--seat", seat, typed=" Hint\n")
    for each in coach.hint(match.view(seat))[:3]:
        assert f"{each.action}: {each.reason}\n" in shown.stdout


def test_nobody_at_a_keyboard_waits_for_a_compile(capsys):
    state = load("heaven-nine").deal(1)
    view = state.view(state.to_act[0])
    show_hints(view, BackgroundWarmer(), ())
    action, reason = quick_hint(view)
    assert capsys.readouterr().out.endswith(f"first thought:\n{action}: {reason}\n")


def test_review_prints_the_first_persons_mistakes(tmp_path, saved, notes):
    shown = chaguan_here(tmp_path, "review", saved).stdout
    assert shown.startswith("A review for seat 1: [bold]Mei\n")
    assert shown.count("was a mistake") == len(marked(notes)) > 0
    for note in marked(notes):
        assert f"Move {note.move}: {note.played} was a mistake. {note.best} is better" in shown
        assert f"{note.played}: {note.played_reason}\n{note.best}: {note.reason}\n" in shown


def test_review_counts_every_mistake_and_names_the_worst_of_the_match(tmp_path):
    match = play_match(open_match("shuanglu", {}, 3), "random", most_deals=2)
    record = match.to_record()
    (tmp_path / "match.json").write_text(json.dumps(record), encoding="utf-8")
    mistakes = [note for note in coach.review(record, 0) if note.is_mistake]
    shown = chaguan_here(tmp_path, "review", "match.json", "--all").stdout
    for number, deal in enumerate(record["deals"], 1):
        count = sum(note.deal == number for note in mistakes)
        assert count > MOST_MARKED
        assert f"\n{count} mistakes that mattered.\n" in shown
        assert "ended {}–{}\n".format(*deal["scores"]) in shown
    assert all(f"{note.played}: {note.played_reason}\n" in shown for note in mistakes)
    worst = max(mistakes, key=lambda note: note.loss)
    assert f"of the match, in Game {worst.deal}:\nMove {worst.move}: " in shown


def test_review_as_json_is_the_librarys_in_any_language(tmp_path, saved, notes):
    shown = json.loads(chaguan_here(tmp_path, "review", saved, "--json", "--language", "zh").stdout)
    printed = [
        (each["move"], each["best"], each["loss"], each["reason"]) for each in shown["notes"]
    ]
    assert printed == [(note.move, note.best, note.loss, note.reason) for note in notes]


def test_review_names_what_is_wrong(tmp_path, saved):
    assert "from 0 to 3" in complaint(tmp_path, "review", saved, "--seat", 4, run=chaguan_here)
    assert "from 1 to 1" in complaint(tmp_path, "review", saved, "--deal", 2, run=chaguan_here)
    saved.write_text(json.dumps(RECORD)[:-40], encoding="utf-8")
    assert "JSON" in complaint(tmp_path, "review", saved, run=chaguan_here)
