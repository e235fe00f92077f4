"""Renders sentences into the cache, as a process of its own, at the lowest priority.

A line of JSON comes in for each order, and one goes out for each piece of news.
"""

import json
import os
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from firmware_host.errors import reason
from firmware_host.voice import engines
from firmware_host.voice.cache import Cache
from firmware_host.voice.models import name_of

_TRIM_EVERY = 50


class Renderer:
    """Everything gets the plain voice first, which is quick, and then the natural one."""

    def __init__(self, cache: Cache, language: str, model: Path | None) -> None:
        self._cache, self._language, self._model = cache, language, model
        self._plain: deque[tuple[str, bool]] = deque()
        self._natural: deque[str] = deque()
        self._piper: engines.Engine | None = None
        self._orders = self._made = 0

    def serve(self, orders: "SimpleQueue[Any]") -> None:
        while True:
            while not (orders.empty() and (self._plain or self._natural)):
                if orders.empty():
                    self._cache.trim()
                    _tell(idle=self._orders)
                self._take(**orders.get())
            self._render_plain() if self._plain else self._render_natural()

    def _take(self, texts: list[str], urgent: bool) -> None:
        self._orders += 1
        if urgent:
            self._plain.extendleft((text, True) for text in texts)
            self._natural.extendleft(texts if self._model else ())
        else:
            self._plain = deque(
                [*(job for job in self._plain if job[1]), *((t, False) for t in texts)]
            )
            self._natural = deque(texts if self._model else ())

    def _render_plain(self) -> None:
        text, urgent = self._plain.popleft()
        try:
            if not self._cache.has(name_of(self._language, self._model), text):
                self._keep(name_of(self._language, None), text, engines.espeak(self._language))
        except Exception as error:
            self._plain.clear()
            _tell(failed="plain", reason=reason(error))
        else:
            _tell(ready=text) if urgent else None

    def _render_natural(self) -> None:
        assert self._model is not None
        text, voice = self._natural.popleft(), name_of(self._language, self._model)
        try:
            if not self._cache.has(voice, text):
                self._piper = self._piper or engines.piper(self._model)
                self._keep(voice, text, self._piper)
        except Exception as error:
            self._natural.clear()
            self._model = None
            _tell(failed="natural", reason=reason(error))

    def _keep(self, voice: str, text: str, engine: engines.Engine) -> None:
        if not self._cache.has(voice, text):
            self._cache.put(voice, text, engine(text))
            self._made += 1
            if self._made % _TRIM_EVERY == 0:
                self._cache.trim()


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def main(folder: str, language: str, model: str) -> None:
    def listen() -> None:
        for line in sys.stdin:
            orders.put(json.loads(line))
        os._exit(0)  # the daemon has no more for it, or is gone

    os.nice(19)
    # If memory runs out, this is the process to lose.
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as score:
        score.write("1000")
    orders: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=listen, daemon=True).start()
    Renderer(Cache(Path(folder)), language, Path(model) if model else None).serve(orders)


if __name__ == "__main__":
    main(*sys.argv[1:])
