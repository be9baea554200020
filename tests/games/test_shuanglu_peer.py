"""`luoying` beside OpenSpiel's backgammon, which has the same steps.

A backgammon double is two of OpenSpiel's moves in a row, and the first of them is our whole turn.
"""

import random
from collections import Counter

import pyspiel

import chaguan
from chaguan.games.shuanglu.rules.board import BAR
from tests.extent import usually

THROWS = usually(1200, thoroughly=5000)
GAME = chaguan.load("shuanglu", rules="luoying")


def sides(peer):
    """Return the peer's horses by seat, as 26 counts in each side's own numbering."""
    lines = dict(line.split(":", 1) for line in str(peer).splitlines() if ":" in line)
    result = []
    for seat, letter in enumerate("xo"):
        on_board = [peer.board(seat, position) for position in range(24)]
        points = on_board[::-1] if seat == 0 else on_board
        bar = lines["Bar"].count(letter)
        result.append((15 - bar - sum(points), *points, bar))
    return tuple(result), lines["Dice"].strip()


def written(side):
    places = [place for place in range(1, BAR + 1) if side[place]]
    return " ".join(f"{'bar' if place == BAR else place}:{side[place]}" for place in places)


def turns(luck):
    """Yield every fresh throw of random games of backgammon."""
    backgammon = pyspiel.load_game("backgammon")
    while True:
        peer = backgammon.new_initial_state()
        is_fresh = False
        while not peer.is_terminal():
            if is_fresh and not peer.is_chance_node():
                yield peer
            is_fresh = peer.is_chance_node()
            peer.apply_action(luck.choice(peer.legal_actions()))


def test_the_plays_agree_except_where_just_one_die_can_be_played():
    seen = Counter()
    luck = random.Random(2)
    for _, peer in zip(range(THROWS), turns(random.Random(1)), strict=False):
        seat, (horses, dice) = peer.current_player(), sides(peer)
        state = GAME.setup(horses=[written(side) for side in horses], turn=seat, dice=[dice])
        plays = state.view(seat).open_turn().plays
        assert list(plays) == list(state.legal_actions(seat))
        ours = {play.board.turned() if seat else play.board: play for play in plays.values()}
        reached, play = luck.choice(list(ours.items()))
        assert state.play(seat, play.action).horses == reached
        theirs = {sides(peer.child(action))[0] for action in peer.legal_actions()}
        assert theirs <= ours.keys(), state.to_text()
        seen["same" if theirs == ours.keys() else "differ"] += 1
        seen["doubles"] += dice[0] == dice[1]

        # Backgammon then demands the larger die, and we allow either.
        for extra in ours.keys() - theirs:
            (step,) = ours[extra].steps
            assert step.die == min(state.dice) != max(state.dice), state.to_text()
    assert seen["differ"] > 0
    assert seen["same"] > 0.99 * THROWS
    assert seen["doubles"] > THROWS / 10
