"""The plain rules, making the choices that a kernel makes with the same luck."""

from tests.playing import every_game


def games_of(name):
    return [game for game in every_game() if game.name == name]


def play_out(state, luck, *, order=list, draws_when_forced=True):
    """The last state and the number of actions. `order` lists actions as the kernel does."""
    length = 0
    while not state.is_over:
        seat = state.to_act[0]
        actions = order(state.legal_actions(seat))
        draws = draws_when_forced or len(actions) > 1
        state = state.play(seat, actions[int(luck.random() * len(actions)) if draws else 0])
        length += 1
    return state, length


DIFFER = "the compiled rules in bots/ differ from the plain rules"
