from collections import Counter

import pytest

from chaguan import coach
from chaguan.coach.reasons import Reason
from chaguan.coach.reviews import Decision, judge
from chaguan.games.heaven_nine.coach.reasons import explain
from chaguan.games.heaven_nine.rules.options import rule_set
from chaguan.games.heaven_nine.rules.tiles import COPIES, SCHOLARS
from tests.extent import usually
from tests.games.test_heaven_nine import table
from tests.playing import every_game, label, play_all, played_deal

GAMES = [game for game in every_game() if game.name == "heaven-nine"]
CANNOT_BE_BEATEN = {"takes", "wins", "top", "safe-tile", "safe-low-tile", "safe-set"}


def described(state, action):
    view = state.view(state.to_act[0])
    return Reason(explain(view, view.read_action(action)))


def is_beaten_by_anybody(state):
    """Tell whether a seat that is still to answer could play face up."""
    while not state.is_over and state.view(None).trick:
        actions = state.legal_actions(state.to_act[0])
        if any(action.verb == "play" for action in actions):
            return True
        state = state.play(state.to_act[0], actions[0])
    return False


def unseen_above(view, tile):
    strength, unseen = rule_set(view.options).strength, Counter(COPIES) - Counter(view.tiles_seen())
    alike = [other for other in unseen.elements() if (other in SCHOLARS) == (tile in SCHOLARS)]
    return sum(strength[other] > strength[tile] for other in alike)


def check(state, view, action, kind, values):
    kept = Counter(view.hand) - Counter(action.tiles)
    if kind in CANNOT_BE_BEATEN:
        assert not is_beaten_by_anybody(state.play(view.seat, action))
    if kind in ("keeps", "keeps-for-last"):
        assert all(kept[tile] and not unseen_above(view, tile) for tile in values["tiles"])
    if kind in ("outranked", "leaves"):
        assert values["count"] == unseen_above(view, values["tile"]) > 0
    if kind in ("sheds", "tiles-beat", "one-beats") and kept:
        assert values["count"] == unseen_above(view, action.tiles[0]) > 0
    if kind == "splits":
        assert set(values["tiles"]) & set(kept)
        assert set(values["tiles"]) & set(action.tiles)
    if kind == "first-tile":
        assert view.won[view.seat] == 0


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_what_a_reason_says_is_so(game):
    kinds = set()
    for seed in range(usually(2, thoroughly=100)):
        for state in played_deal(game, seed)[:-1]:
            view = state.view(state.to_act[0])
            for action in view.legal_actions[:8]:
                for key, values in explain(view, action):
                    kinds.add(kind := key.split(".")[-1])
                    check(state, view, action, kind, values)
    assert kinds >= {"top", "keeps", "outranked", "splits", "tiles-beat"}


def test_once_both_heavens_are_out_earth_cannot_be_beaten():
    state = table("66 66 11 55 33 22 65 64", "62 53", "", "", dealer=0)
    assert described(state, "play 66 66").startswith("nothing beats Heaven, Heaven")
    state = state.play(0, "play 66 66")
    for seat in (1, 2, 3):
        state = state.play(seat, state.legal_actions(seat)[-1])
    assert described(state, "play 11").startswith(
        "you have seen every Heaven, so Earth cannot be beaten"
    )


def test_the_supreme_is_paid_for():
    state = table("42 21", "", "", "", dealer=0)
    assert "everyone pays you for the Supreme" in described(state, "play 42 21")


def test_a_sure_winner_is_not_put_down():
    state = play_all(table("63 55 55 33 33 22 22 65", "66 64 61 51", "", "", dealer=0), "play 63")
    hints = coach.hint(state.view(1))
    worst = hints[-1]
    assert worst.action == "discard 66"
    assert worst.reason.startswith("throws away Heaven, which no unseen tile outranks")
    assert hints[0].value - worst.value > 3 * worst.noise > 0


def test_a_review_says_why_a_face_down_choice_was_a_mistake():
    state = play_all(table("63 55 55 33 33 22 22 65", "66 64 61 51", "", "", dealer=0), "play 63")
    view = state.view(1)
    note = judge(Decision(1, 2, view, view.read_action("discard 66")))
    assert note.is_mistake
    assert note.played_reason.startswith(
        "throws away Heaven, which no unseen tile outranks and the best keeps; "
    )


def test_putting_down_a_set_says_so():
    state = play_all(table("66 66", "11 11 44 55 33 22 61 51", "", "", dealer=0), "play 66 66")
    assert described(state, "discard 11 11").startswith("throws away Earth")
    state = play_all(table("63 54", "11 11 44 55 33 22 61 51", "", "", dealer=0), "play 63 54")
    assert described(state, "discard 11 11").startswith("throws away the set Earth, Earth")
    assert described(state, "discard 61 51").startswith("gets rid of your easiest tiles to beat")


def test_a_last_play_is_worth_exactly_what_it_brings():
    before, over = played_deal(GAMES[0], 1)[-2:]
    seat = before.to_act[0]
    assert coach.hint(before.view(seat))[0].value == pytest.approx(over.returns[seat])
