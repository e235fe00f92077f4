"""The camera's own process. A line of JSON comes in for each request, and one goes out."""

import json
import os
import sys
import threading
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from firmware_host.errors import reason


class Server:
    def __init__(self, state: str, device: str) -> None:
        from firmware_host.camera.eye import Eye
        from firmware_host.camera.lessons import Lessons
        from firmware_host.camera.sources import open_source

        self._studies: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._eye = Eye(Lessons(Path(state)), self._studies.put)
        self._source = open_source(device)
        threading.Thread(target=self._study, daemon=True).start()

    def look(self, pop: int, subjects: Any, since: float) -> object:
        """`since` is how long ago the dome was let go."""
        from firmware_host.camera.eye import BETWEEN, FIRST

        released = time.monotonic() - since
        self._eye.begin(pop, subjects)
        time.sleep(max(0, FIRST - since))
        while not (reading := self._eye.see(self._source.frame(), time.monotonic() - released)):
            time.sleep(BETWEEN)
        self._source.rest()
        return reading

    def teach(self, pop: int, faces: Any) -> None:
        with suppress(OSError):  # the disk's trouble is told by the store
            self._eye.teach(pop, faces)

    def wanting(self, subjects: Any) -> int:
        return sum(self._eye.lessons.wanting(*each) for each in subjects.items())

    def picture(self) -> str:
        from firmware_host.camera.pictures import jpeg

        frame = self._source.frame()
        self._source.rest()
        return b64encode(jpeg(self._eye.window_of(frame).cut(frame), 80)).decode()

    def _study(self) -> None:
        os.nice(19)  # on Linux, for this thread alone
        while True:
            jobs = [self._studies.get()]
            while not self._studies.empty():
                jobs.append(self._studies.get())
            for job in {repr(job): job for job in jobs}.values():
                with suppress(Exception):  # then the table goes on asking
                    job()


def main() -> None:
    with open(os.dup(1), "w", buffering=1) as answers:
        os.dup2(2, 1)
        try:
            server = Server(*sys.argv[1:])
            for name, *arguments in map(json.loads, sys.stdin):
                print(json.dumps({"answer": getattr(server, name)(*arguments)}), file=answers)
        except Exception as error:
            print(json.dumps({"error": reason(error)}), file=answers)
    os._exit(0)


if __name__ == "__main__":
    main()
