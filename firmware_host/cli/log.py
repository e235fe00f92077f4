"""Events on stdout: as JSON, or as lines for a person or the journal."""

import json
import os
import sys

from firmware_host.daemon.outlet import Outlet
from firmware_host.table.outputs import Event
from firmware_host.text import printable

# The journal is on the SD card too, and the store already has every pop.
_NOT_FOR_THE_JOURNAL = ("rolloff", "played", "undone")


class Log:
    """A `live` table never waits for its reader. In virtual time nothing is lost by waiting."""

    def __init__(self, as_json: bool, live: bool = False) -> None:
        self._as_json = as_json
        self._journal = bool(os.environ.get("JOURNAL_STREAM")) and not sys.stdout.isatty()
        self._outlet = Outlet(sys.stdout.fileno(), sys.stdout.encoding, self._gap) if live else None
        self._latest = 0.0

    def __call__(self, event: Event) -> None:
        self._latest = event["t"]
        if not (line := self._line(event)):
            return
        if self._outlet:
            self._outlet.write(line)
        else:
            print(end=line, flush=True)

    def close(self) -> None:
        if self._outlet:
            self._outlet.close()

    def _gap(self, lines: int) -> str:
        message = f"Nothing was reading the output. Lines dropped: {lines}."
        return self._line(
            {"t": self._latest, "event": "warning", "message": message, "dropped": lines}
        )

    def _line(self, event: Event) -> str:
        line = json.dumps(event) if self._as_json else self._readable(event)
        return f"{line}\n" if line else ""

    def _readable(self, event: Event) -> str | None:
        kind = event["event"]
        text = event.get("text")
        if kind == "warning":
            text = f"Warning: {event['message']}"
        elif kind == "battery":
            text = f"Battery {event['level']}: {event['volts']:.2f} V, {event['percent']}%."
        elif kind == "over":
            text = f"Game over: {', '.join(event['ranking'])}."
        elif kind == "frame":
            text = " ".join(event["pixels"])
        if not text or (self._journal and kind in _NOT_FOR_THE_JOURNAL):
            return None
        if self._journal:  # it adds the time itself, and reads the priority from the front
            return f"<{4 if kind == 'warning' else 6}>{printable(text)}"
        minutes, seconds = divmod(int(event["t"]), 60)
        return f"{minutes:3}:{seconds:02}  {printable(text)}"
