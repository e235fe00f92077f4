"""Events on stdout: as JSON, or as lines for a person or the journal."""

import json
import os
import sys

from firmware_host.table.outputs import Event
from firmware_host.text import printable

# The journal is on the SD card too, and the store already has every pop.
_NOT_FOR_THE_JOURNAL = ("rolloff", "played", "undone")


class Log:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._out = sys.stdout
        self._journal = bool(os.environ.get("JOURNAL_STREAM")) and not sys.stdout.isatty()

    def __call__(self, event: Event) -> None:
        line = json.dumps(event) if self._as_json else self._readable(event)
        if line:
            self._out.write(line + "\n")
            self._out.flush()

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
