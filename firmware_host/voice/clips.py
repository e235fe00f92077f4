"""Where the voice gets its clips: from the cache, or in virtual time straight from an engine."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from firmware_host.errors import PopdomeError, reason
from firmware_host.table.events import Cause
from firmware_host.voice import engines
from firmware_host.voice.cache import Cache, Damaged
from firmware_host.voice.models import installed, name_of


class News(NamedTuple):
    """Either may be called on any thread."""

    failed: Callable[[Cause, str], None]
    ready: Callable[[], None]


class RenderedAhead:
    """`get` never waits for a render. The renderer runs only while it has work."""

    def __init__(self, state: Path, language: str, news: News) -> None:
        self._cache, self._language, self._news = Cache(state / "speech"), language, news
        self._model = installed(state, language)
        self._process: subprocess.Popen[bytes] | None = None
        self._orders = 0
        self._lock = threading.Lock()
        self._asked: dict[str, None] = {}

    def get(self, text: str) -> bytes | None:
        for model in dict.fromkeys((self._model, None)):
            try:
                if clip := self._cache.get(name_of(self._language, model), text):
                    self._asked.pop(text, None)
                    return clip
            except Damaged:
                self._news.failed(Cause.DAMAGED_SPEECH, "")
        return None

    def hurry(self, text: str) -> None:
        if text not in self._asked:
            self._asked = dict.fromkeys([*self._asked, text][-50:])
            self._order([text], urgent=True)

    def prepare(self, texts: Callable[[], Iterable[str]]) -> None:
        voice = name_of(self._language, self._model)
        if missing := [text for text in texts() if not self._cache.has(voice, text)]:
            self._order(missing, urgent=False)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()

    def _order(self, texts: list[str], urgent: bool) -> None:
        with self._lock:
            try:
                self._process = process = self._process or self._start()
                assert process.stdin is not None
                process.stdin.write(json.dumps({"texts": texts, "urgent": urgent}).encode() + b"\n")
                process.stdin.flush()
                self._orders += 1
            except OSError as error:
                self._news.failed(Cause.NO_SPEECH, reason(error))

    def _start(self) -> "subprocess.Popen[bytes]":
        arguments = (str(self._cache.folder), self._language, str(self._model or ""))
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "firmware_host.voice.renderer", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            env=os.environ | {"MALLOC_MMAP_THRESHOLD_": "131072"},  # glibc gives big blocks back
        )
        self._orders = 0
        threading.Thread(target=self._listen, args=[process], name="renderer", daemon=True).start()
        return process

    def _listen(self, process: "subprocess.Popen[bytes]") -> None:
        with suppress(OSError, ValueError), process:
            for news in map(json.loads, process.stdout or ()):
                if "ready" in news:
                    self._news.ready()
                elif news.get("failed") == "natural":
                    self._model = None
                    self._news.failed(Cause.NO_NATURAL_VOICE, news["reason"])
                elif "failed" in news:
                    self._news.failed(Cause.NO_SPEECH, news["reason"])
                elif self._lock.acquire(blocking=False):
                    if news["idle"] == self._orders and self._process is process:
                        self.close()  # Piper's memory goes back to the system
                    self._lock.release()
        if self._process is process:  # it was killed, most likely for Piper's memory
            cause = Cause.NO_NATURAL_VOICE if self._model else Cause.NO_SPEECH
            self._process = self._model = None
            self._news.failed(cause, f"its process ended with status {process.returncode}")


class RenderedAtOnce:
    """In virtual time a render takes none, so everything is ready."""

    def __init__(self, state: Path, language: str, news: News) -> None:
        self._news = news
        self._engine = engines.espeak(language)
        self.get = lru_cache(1000)(self._render)
        try:
            if model := installed(state, language):
                self._engine = engines.piper(model)
        except PopdomeError as error:
            news.failed(Cause.NO_NATURAL_VOICE, str(error))

    def hurry(self, text: str) -> None:
        """There is nothing to wait for."""

    def prepare(self, texts: Callable[[], Iterable[str]]) -> None:
        """Nor anything to do ahead."""

    def close(self) -> None:
        self.get.cache_clear()

    def _render(self, text: str) -> bytes | None:
        try:
            return self._engine(text)
        except PopdomeError as error:
            self._news.failed(Cause.NO_SPEECH, str(error))
            return None
