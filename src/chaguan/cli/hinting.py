"""`hint`, typed during a match in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from chaguan.cli.screen import console
from chaguan.cli.wording import action_in_words, in_figures
from chaguan.coach.evaluation import decimals_for
from chaguan.coach.hints import hint, quick_hint
from chaguan.core.optional_numba import has_numba
from chaguan.core.view import View
from chaguan.core.words import say
from chaguan.server.warmer import BackgroundWarmer

_MOST_SHOWN = 3


def show_hints(view: View, warmer: BackgroundWarmer | None, names: Sequence[str]) -> None:
    """Print the best few actions. With no warmer it waits for the kernels, to be repeatable."""
    if not has_numba() or (warmer and not warmer.is_ready(view.game)):
        action, reason = quick_hint(view)
        console.print(
            say("terminal.first-thought" if has_numba() else "command.hint.unranked"), style="dim"
        )
        _show(action_in_words(view.game, action), reason.words(names))
        return
    console.print(say("terminal.hints"), style="dim")
    for each in hint(view)[:_MOST_SHOWN]:
        value = in_figures(each.value, decimals_for(view))
        _show(f"{value}  {action_in_words(view.game, each.action)}", each.reason.words(names))


def _show(action: str, reason: str) -> None:
    console.print(Text.assemble((say("terminal.label", {"label": action}), "bold green"), reason))
