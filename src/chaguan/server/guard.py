"""What every request must pass, and the headers that every answer carries."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chaguan.core.errors import Refusal
from chaguan.core.text import quote
from chaguan.server.limits import MAX_BODY_BYTES, Meter
from chaguan.server.refusals import response_for

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, allowed_hosts: Collection[str], meter: Meter) -> None:
        self._app = app
        self._names = {"localhost", *(name.lower() for name in allowed_hosts)}
        self._meter = meter

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            self._meter.count_request(scope)
            self._check_host_and_origin(Headers(scope=scope))
            if scope["type"] == "http":
                receive = await _within_limit(Request(scope, receive))
        except Refusal as refusal:
            if scope["type"] == "http":
                await response_for(refusal)(scope, receive, send_with_headers)
            else:
                await send({"type": "websocket.close"})
        except ClientDisconnect:
            return
        else:
            await self._app(scope, receive, send_with_headers)

    def _check_host_and_origin(self, headers: Headers) -> None:
        """An unknown name could be a stranger's site, pointed at this machine by its DNS."""
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            raise Refusal("server.bad-host", host=quote(host))
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise Refusal("server.bad-origin", origin=quote(origin))

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names:
                ip_address(name)
        except ValueError:
            return False
        return True


async def _within_limit(request: Request) -> Receive:
    """Read the body, up to the limit, and give back a way to receive it again."""
    too_large = Refusal("server.body-too-large", limit=MAX_BODY_BYTES // 1024)
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise too_large
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive
