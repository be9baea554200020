"""The accepting part of Windows' event loop, which Python has on every system."""

import asyncio
import gc
import socket
import time
from asyncio.proactor_events import BaseProactorEventLoop

import pytest

from chaguan.server.http.windows_loop import accept_next, log_unless_a_hang_up


class Proactor:
    """Stands in for Windows. Its first client hangs up before being accepted."""

    def __init__(self):
        self.accepts = 0

    def accept(self, listener):
        self.accepts += 1
        future = asyncio.get_running_loop().create_future()
        if self.accepts == 1:
            future.set_exception(OSError(22, "The specified network name is no longer available"))
        return future

    def select(self, timeout):
        time.sleep(timeout or 0)
        return []

    def recv(self, *_):
        return asyncio.get_running_loop().create_future()

    def _stop_serving(self, *_):
        pass

    set_loop = close = _stop_serving


class Retrying(Proactor):
    def accept(self, listener):
        return asyncio.ensure_future(accept_next(super().accept, listener))


@pytest.mark.parametrize(("proactor", "survives"), [(Proactor(), False), (Retrying(), True)])
def test_the_listener_outlasts_an_aborted_accept(proactor, survives):
    async def story(listener):
        server = await asyncio.get_running_loop().create_server(asyncio.Protocol, sock=listener)
        while listener.fileno() != -1 and proactor.accepts < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        is_listening = listener.fileno() != -1
        server.close()
        return is_listening

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(proactor)) as runner,
    ):
        assert runner.run(story(listener)) == survives


def test_a_hang_up_is_not_logged_and_a_bug_is(caplog):
    async def accept():
        error = OSError(22, "aborted")
        error.winerror = 64
        raise error

    async def other():
        raise OSError(22, "a bug")

    async def story():
        asyncio.get_running_loop().set_exception_handler(log_unless_a_hang_up)
        await asyncio.wait([asyncio.create_task(each()) for each in (accept, other)])

    asyncio.run(story())
    gc.collect()
    assert ("aborted" in caplog.text, "a bug" in caplog.text) == (False, True)
