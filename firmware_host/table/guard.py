"""A child presses twice, and presses while the lights still move. Those presses do not count."""

from math import inf

from firmware_host.table.stage import Stage

# A hurried animation leaves this long, so that the other half of a double press is early too.
_HURRIED = 0.8


class Guard:
    def __init__(self, stage: Stage) -> None:
        #: When a press was last refused.
        self.refused_at = -inf
        self._stage = stage
        self._until: float | None = None
        self._occasion_ends = -inf

    @property
    def ends(self) -> float:
        """From when a press counts."""
        if self._until is None:
            return self._occasion_ends
        return max(self._until, self._stage.free_at(-inf), self._occasion_ends)

    def set(self, now: float, seconds: float) -> None:
        """For so long, and until the stage is free. With no seconds, it is lifted."""
        self._until = now + seconds if seconds else None

    def hold_occasion(self, until: float) -> None:
        self._occasion_ends = until

    def is_occasion(self, now: float) -> bool:
        return now < self._occasion_ends

    def refuse(self, now: float) -> None:
        """It may hurry the scenes, and never prolongs anything."""
        self.refused_at = now
        if self._until is not None and not self.is_occasion(now):
            self._stage.hurry(now, max(self._until, now + _HURRIED))
