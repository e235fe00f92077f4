"""The dome's answer and the daemon's memory with 50 pages open, one of which never reads."""

import asyncio
import multiprocessing
import socket
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from benchmarks.subject import Subject, latencies, resident_mb

CLIENTS = 50
EDGES = 150


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def crowd(port: int) -> None:
    async def read(session: aiohttp.ClientSession) -> None:
        async with session.ws_connect(f"http://127.0.0.1:{port}/api/live") as link:
            async for _ in link:
                pass

    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", port))
    deaf.sendall(
        b"GET /api/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        b"Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        b"Sec-WebSocket-Version: 13\r\n\r\n"
    )
    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(read(session) for _ in range(CLIENTS - 1)))


def watch(port: int) -> None:
    asyncio.run(crowd(port))


def main() -> None:
    port = free_port()
    with (
        TemporaryDirectory() as scratch,
        Subject("table", Path(scratch, "none"), "--web", free_port()) as alone,
        Subject("table", Path(scratch, "many"), "--web", port) as watched,
    ):
        clients = multiprocessing.Process(target=watch, args=[port], daemon=True)
        clients.start()
        time.sleep(3)
        trials = {"no clients": (alone, "edge"), f"{CLIENTS} clients": (watched, "edge")}
        for name, (usual, worst) in latencies(trials, EDGES).items():
            print(f"{name}: median {usual:.2f} ms, 99th percentile {worst:.2f} ms")
        for round_ in range(7):
            print(f"after {10 * round_} s of animation: {resident_mb(watched.process.pid):.1f} MB")
            watched.ask("animate")
        if not clients.is_alive():
            raise SystemExit("the clients were dropped")


if __name__ == "__main__":
    main()
