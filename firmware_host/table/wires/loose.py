"""Telling a loose wire from a hand, by how fast it goes."""

from collections import deque
from math import inf

# So many within so many seconds is more than a hand can do: 12 a second, or 7.5 kept up.
_CLOSINGS = ((4, 0.25), (10, 1.2))
_MOVEMENTS = 18  # a press is two, and this many come in the time of 60 bounces
_CALM = 0.9  # it is over when there are only two presses' movements in this long
# The figure rattles a few hundred edges out of its switch. Only a fault makes so many a second.
_LOOSE_EDGES = 1000
_LOOSE_QUIET = 10.0


class Rate:
    """Of one button. A movement is an edge together with its bounces."""

    def __init__(self) -> None:
        self.loose = False
        self._movements = deque([-inf] * _MOVEMENTS, _MOVEMENTS)
        self._closings = deque([-inf] * 10, 10)
        self._opened = -inf

    def edge(self, closed: bool, at: float, bounce: float) -> None:
        movements, closings, bounce = self._movements, self._closings, max(bounce, 0.02)
        if at - movements[-1] > 1.2 * bounce:
            self.loose &= at - movements[-4] < _CALM and at - movements[-1] < _CALM / 2
            movements.append(at)
            self.loose |= at - movements[0] < 60 * bounce
        if not closed:
            self._opened = at
        elif at - self._opened >= bounce:
            closings.append(at)
            self.loose |= any(at - closings[-count] < span for count, span in _CLOSINGS)


class LooseWatch:
    """Says when to warn of a wire: once for each spell of looseness."""

    def __init__(self) -> None:
        self._since = -inf
        self._edges = 0
        self._last_seen = -inf

    def begins(self, at: float, loose: bool) -> bool:
        if at - self._since > 1:
            self._since, self._edges = at, 0
        self._edges += 1
        if self._edges != _LOOSE_EDGES and not loose:
            return False
        quiet, self._last_seen = at - self._last_seen, at
        return quiet > _LOOSE_QUIET
