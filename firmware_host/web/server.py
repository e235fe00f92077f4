"""Starting and stopping the web server. Whatever goes wrong here, the game goes on."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aiohttp import web

from firmware_host.config.settings import Web
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.runtime import Worker
from firmware_host.errors import reason
from firmware_host.sim.hands import Hands
from firmware_host.table.events import Cause, PageUp
from firmware_host.web.access import Token, is_loopback, url_of
from firmware_host.web.api import Api
from firmware_host.web.guard import MAX_BODY, Guard, add_headers
from firmware_host.web.live import Live
from firmware_host.web.stream import Stream

MAX_CONNECTIONS = 256
_STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@contextmanager
def serving(
    daemon: Daemon, address: Web, hands: Hands | None, config: Path | None
) -> Iterator[None]:
    try:
        token = None
        # Behind a proxy, anybody's request comes from this computer.
        if address.origins or not is_loopback(address.host):
            assert daemon.plan.state is not None
            token = Token(daemon.plan.state)
            token.ensure()
        listeners = _listen(address.host, address.port)
    except (OSError, ValueError, TypeError) as error:
        where = url_of(address.host, address.port)
        cause = reason(error).partition(" (while")[0]
        daemon.faults.failed("page", Cause.NO_PAGE, url=where, reason=cause)
        yield
        return
    url = url_of(address.host, listeners[0].getsockname()[1])
    daemon.publish(PageUp(daemon.runtime.now(), url, token is not None))
    api, loop = Api(daemon, hands, config), daemon.runtime.loop
    guard = Guard(address, token, Worker(daemon.runtime, "token", waited_for=False))
    task = loop.create_task(_serve(_application(daemon, api, guard), listeners))
    try:
        yield
    finally:
        api.close()
        task.cancel()
        with suppress(asyncio.CancelledError, RuntimeError):  # a second signal cuts this short
            loop.run_until_complete(task)
        for listener in listeners:
            listener.close()


def _listen(host: str, port: int) -> list[socket.socket]:
    """`::` and `localhost` are each both IPv6 and IPv4, or IPv4 alone where there is no other."""
    if host == "::":
        both = socket.has_dualstack_ipv6()
        family = socket.AF_INET6 if both else socket.AF_INET
        return [socket.create_server(("", port), family=family, dualstack_ipv6=both)]
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listeners = [socket.create_server((host, port), family=family)]
    if host.lower() == "localhost":
        with suppress(OSError):
            port = listeners[0].getsockname()[1]
            listeners.append(socket.create_server(("::1", port), family=socket.AF_INET6))
    return listeners


def _application(daemon: Daemon, api: Api, guard: Guard) -> web.Application:
    files = {f"/{path.name}": path for path in _STATIC.iterdir() if path.suffix in _TYPES}
    files["/"] = files["/index.html"]
    contents = {route: path.read_bytes() for route, path in files.items()}

    async def static(request: web.Request) -> web.Response:
        kind = _TYPES[files[request.path].suffix]
        return web.Response(body=contents[request.path], content_type=kind, charset="utf-8")

    app = web.Application(middlewares=[guard.middleware], client_max_size=MAX_BODY)
    app.on_response_prepare.append(add_headers)
    app.add_routes(api.routes())
    app.router.add_get("/api/live", Live(daemon, api.describe, guard.has_token).handle)
    app.router.add_get("/api/events", Stream(daemon, guard.has_token).handle, allow_head=False)
    app.add_routes([web.get(route, static) for route in files])
    return app


class _Door(asyncio.Protocol):
    """Hands a connection on, or refuses it. aiohttp counts one only once it is made."""

    def __init__(self, handlers: web.Server) -> None:
        self._handlers = handlers

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        if len(self._handlers.connections) < MAX_CONNECTIONS:
            handler = self._handlers()
            transport.set_protocol(handler)
            handler.connection_made(transport)
        else:
            transport.write(b"HTTP/1.1 429 Too Many Connections\r\nContent-Length: 0\r\n\r\n")
            transport.close()


async def _serve(app: web.Application, listeners: list[socket.socket]) -> None:
    # aiohttp would log a malformed request whole, token and all.
    silent = logging.Logger("popdome.web", logging.CRITICAL)
    runner = web.AppRunner(
        app, access_log=None, logger=silent, shutdown_timeout=0.05, keepalive_timeout=60
    )
    await runner.setup()
    handlers = runner.server
    assert handlers is not None
    loop = asyncio.get_running_loop()
    servers = [await loop.create_server(lambda: _Door(handlers), sock=each) for each in listeners]
    try:
        await asyncio.Event().wait()
    finally:
        for server in servers:
            server.close()
        await runner.cleanup()
