"""A table that nobody is playing: it calls less and less often, and then goes dark."""

from math import inf

from firmware_host.table.view import Phase

FIRST_CALL = 8.0  # each wait after it is twice as long


class Idle:
    def __init__(self) -> None:
        self.since = 0.0
        self.called_at = -inf
        #: REST or OFF, while the lights are out.
        self.dark: Phase | None = None
        self._calls = 0

    def end(self, now: float) -> bool:
        """Returns whether the lights were out."""
        was_dark, self.dark = self.dark, None
        self.since, self.called_at, self._calls = now, -inf, 0
        return was_dark is not None

    def next_call(self, shown_by: float) -> float:
        return max(self.since, shown_by, self.called_at) + FIRST_CALL * float(2**self._calls)

    def call(self, now: float) -> None:
        self.called_at, self._calls = now, self._calls + 1
