"""Play bots against bots, on this machine or on any executor. See docs/arena.md.

`run_loop.py` has `run`. It reads its arguments into a `RunConfig`, has a runner play the deals in
batches, saves their totals to a checkpoint, and makes a `Result` of them.
"""

from chaguan.arena.errors import BotFailed
from chaguan.arena.playouts import Playouts, random_playouts
from chaguan.arena.result import Result
from chaguan.arena.run_loop import run

__all__ = ["BotFailed", "Playouts", "Result", "random_playouts", "run"]
