"""The person at the keyboard during the guided check."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from firmware_host.config.settings import Settings
from firmware_host.errors import InputError, PopdomeError
from firmware_host.text import one_of

Answer = TypeVar("Answer")


class Builder:
    """`topic` names each request, so that a rehearsal can play the table's part in it."""

    def say(self, text: str) -> None:
        print(text)

    def now(self) -> float:
        return time.monotonic()

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def speak(self, text: str, settings: Settings) -> None:
        from firmware_host.voice.trial import try_speaker

        try_speaker(text, settings)

    def photograph(self, device: str) -> Path:
        from base64 import b64decode
        from tempfile import mkdtemp

        from firmware_host.drivers.camera import CameraProcess

        folder = Path(mkdtemp(prefix="popdome-"))
        with closing(CameraProcess(folder, device)) as camera:
            (folder / "dome.jpg").write_bytes(b64decode(camera.ask("picture")))
        return folder / "dome.jpg"

    def do(self, topic: str, task: str) -> None:
        self._read(topic, f"{task}, then hit Enter. ")

    def ask(self, topic: str, question: str, read: Callable[[str], Answer]) -> Answer:
        """Ask until `read` accepts the answer."""
        while True:
            try:
                return read(self._read(topic, f"{question} ").strip().lower())
            except InputError as error:
                self.say(f"  {error}")

    def confirm(self, topic: str, question: str) -> bool:
        answers = ("y", "yes", "n", "no")
        return (
            self.ask(topic, f"{question} (y/n)", lambda t: one_of(t, answers, "answer"))[0] == "y"
        )

    def _read(self, topic: str, prompt: str) -> str:
        try:
            return input(prompt)
        except EOFError:
            raise PopdomeError("the check needs answers; nothing was written") from None
