"""Fill Numba's cache on two cores, so that the tests' workers do not each compile everything."""

import gc
from concurrent.futures import ProcessPoolExecutor

import chaguan
from chaguan.arena import random_playouts
from chaguan.bots.warming import warm_up
from chaguan.games import GAMES


def compile_for(game: str) -> None:
    warm_up(game)
    random_playouts(chaguan.load(game), deals=1)


if __name__ == "__main__":
    with ProcessPoolExecutor(2, initializer=gc.disable) as pool:
        list(pool.map(compile_for, GAMES))
