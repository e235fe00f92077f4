"""The WebSocket. Each client gets the newest of everything, and nothing queues for a slow one."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.runtime import Alarm
from firmware_host.table.outputs import Event
from firmware_host.web.guard import Refusal
from firmware_host.web.state import Json, pixels

MAX_CLIENTS = 64
#: A client that hears nothing for much longer than this knows that it is stale.
PULSE = 3.0
# Changes are gathered for this long, which also lets the strip be written first.
_GATHER = 0.04
_SEND_TIMEOUT = 10


class Live:
    def __init__(
        self, daemon: Daemon, describe: Callable[[], Json], admits: Callable[[web.Request], bool]
    ) -> None:
        self._daemon = daemon
        self._describe = describe
        self._admits = admits
        self._newest: dict[str, str] = {}
        self._clients: set[asyncio.Event] = set()
        self._alarm = Alarm(daemon.runtime, lambda _: self._refresh())
        daemon.watchers.append(self.changed)
        daemon.listeners.append(self._hear)

    def changed(self) -> None:
        if self._clients:
            self._alarm.set(min(self._alarm.at, self._daemon.runtime.now() + _GATHER))

    async def handle(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._clients) >= MAX_CLIENTS:
            raise Refusal(429, f"{MAX_CLIENTS} pages are open already")
        # Compression would cost each client a quarter of a megabyte.
        link = web.WebSocketResponse(compress=False, max_msg_size=1024, heartbeat=30, timeout=1)
        if not link.can_prepare(request):
            raise Refusal(400, "this address is a WebSocket")
        news = asyncio.Event()
        self._clients.add(news)
        sender = None
        try:
            await link.prepare(request)
            self._refresh()
            sender = asyncio.create_task(self._send(request, link, news))
            await link.receive()  # the page says nothing here, so any message ends it
        finally:
            self._clients.discard(news)
            if sender:
                sender.cancel()
        return link

    async def _send(
        self, request: web.Request, link: web.WebSocketResponse, news: asyncio.Event
    ) -> None:
        sent = {"sound": self._newest.get("sound")}
        with suppress(TimeoutError, ConnectionError):
            while self._admits(request):
                news.clear()
                fresh = {key: text for key, text in self._newest.items() if sent.get(key) != text}
                sent.update(fresh)
                message = ", ".join(f'"{key}": {text}' for key, text in fresh.items())
                async with asyncio.timeout(_SEND_TIMEOUT):
                    await link.send_str(f"{{{message}}}")
                await news.wait()
        if request.transport:
            request.transport.abort()

    def _hear(self, event: Event) -> None:
        if event["event"] == "sound":
            self._newest["sound"] = json.dumps({"t": event["t"], "notes": event["notes"]})
        self.changed()

    def _refresh(self) -> None:
        self._newest["state"] = json.dumps(self._describe())
        self._newest["pixels"] = json.dumps(pixels(self._daemon))
        for news in self._clients:
            news.set()
        if self._clients:
            self._alarm.after(PULSE)
