"""Debouncing one switch from its time-stamped edges."""

from math import inf


class Contact:
    """Closed once it has stayed closed for `noise`; open once it has stayed open for `bounce`.

    The two differ so that a short press still counts, while no gap in a bounce can end one.
    """

    def __init__(self, noise: float, bounce: float) -> None:
        self.noise = noise
        self.bounce = bounce
        self.closed = False
        self._raw = False
        self._last_edge = -inf
        self._first_edge = -inf  # of the current run of bounces
        self.deadline = inf

    @property
    def touched(self) -> bool:
        """True from the very first edge, before it is known to be a press."""
        return self.closed or self.deadline < inf

    def edge(self, closed: bool, at: float) -> None:
        if closed == self._raw:
            return
        if self.deadline == inf:
            self._first_edge = at
        self._raw, self._last_edge = closed, at
        # A hair early, so that rounding cannot turn exactly 10 ms into noise.
        self.deadline = at + (self.noise if closed else self.bounce) - 1e-7

    def settle(self) -> float | None:
        """At the deadline: when the contact began to change, or None if it did not."""
        self.deadline = inf
        if self._raw == self.closed:
            return None
        self.closed = self._raw
        return max(self._first_edge, self._last_edge - self.bounce)
