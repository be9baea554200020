"""The bots of a match in the terminal."""

from collections.abc import Callable

from chaguan.bots import Bot, bot
from chaguan.bots.warming import SITS_IN, SLOW_TO_START, warm_up
from chaguan.cli import screen
from chaguan.core.action import Action
from chaguan.core.view import View
from chaguan.core.words import say
from chaguan.server.warmer import BackgroundWarmer

Player = Callable[[View], Action]


def seated(chosen: Bot, game: str, warmer: BackgroundWarmer, *, must_repeat: bool) -> Player:
    """Return the bot as a player. `regular` plays while `master` compiles, unless `must_repeat`."""
    if chosen.level != SLOW_TO_START:
        return chosen.choose
    if must_repeat:
        screen.console.print(say("terminal.warming"), style="dim")
        warm_up(game)
        return chosen.choose
    warmer.start(game)
    return _SittingIn(chosen, warmer).choose


class _SittingIn:
    def __init__(self, chosen: Bot, warmer: BackgroundWarmer) -> None:
        self._chosen, self._warmer = chosen, warmer
        self._has_said_so = False

    def choose(self, view: View) -> Action:
        if self._warmer.is_ready(view.game) or len(view.legal_actions) == 1:
            return self._chosen.choose(view)
        if not self._has_said_so:
            self._has_said_so = True
            screen.console.print(say("terminal.sitting-in"), style="dim")
        return bot(SITS_IN, self._chosen.seed).choose(view)
