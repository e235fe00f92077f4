"""Helpers that several test folders share."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from firmware_host.daemon.runtime import Worker

ROOT = Path(__file__).parent.parent
POPDOME = [sys.executable, "-m", "firmware_host"]
# Only a bound on a hang; no test passes by being quick.
PATIENCE = 60

TROUBLES = ("classic", "r2d2", "trolls")
TWO_AT_HOME = "red=H,H,H,H blue=H,H,H,H turn=red"
THREE_OUT = "red=H,1,10,20 blue=H,H,H,H turn=red"
ONE_TO_WIN = "red=27,F2,F3,F4 blue=H,H,H,H turn=red"


def lines_of_json(text):
    return [json.loads(line) for line in text.splitlines()]


def field(table, kind, name):
    return [event[name] for event in table.events(kind)]


def play_to_the_end(table, rng):
    """Press the dome at a child's irregular pace until the game is over."""
    for _ in range(20_000):
        if table.events("over"):
            return
        table.press(r2d2=rng.choice(["standing", "fallen", "fallen"]))
        table.wait(rng.uniform(0, 5))
    raise AssertionError("the game did not end")


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Process:
    """`popdome ... --json`, with its events collected as they come."""

    def __init__(self, *arguments, env=(), program=POPDOME, **options):
        self.popen = subprocess.Popen(
            [*program, *map(str, arguments), "--json"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "PYTHONPATH": str(ROOT), **dict(env)},
            **options,
        )
        self.events = []
        self._unread = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.popen.stdout:
            if line.endswith("\n"):
                self.events.append(json.loads(line))
                self._unread.put(self.events[-1])
        self._unread.put(None)

    def expect(self, *kinds):
        """The next event of one of these kinds."""
        while event := self._unread.get(timeout=PATIENCE):
            if event["event"] in kinds:
                return event
        raise AssertionError(f"it ended before {kinds}: {self.popen.stderr.read()}")

    def finish(self):
        """Wait for the end; gives the exit status and stderr."""
        status = self.popen.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status, self.popen.stderr.read()

    def kill(self):
        self.popen.kill()
        self.popen.wait()
        self._reader.join(PATIENCE)
        self.popen.stdout.close()
        self.popen.stderr.close()


@contextmanager
def stalled(name):
    """The worker of that name does nothing until the block ends. Gives the jobs that wait."""
    submit, waiting = Worker.submit, []

    def hold_back(worker, *job):
        waiting.append((worker, *job)) if worker.name == name else submit(worker, *job)

    with patch.object(Worker, "submit", hold_back):
        yield waiting
    for job in waiting:
        submit(*job)
