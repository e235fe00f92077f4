"""Whether the figure in the dome stands."""

from math import inf

STILL = 0.3
GIVE_UP = 2.0
STUCK_POPS = 6


class Tilt:
    def __init__(self) -> None:
        self.standing = False
        self._last_edge = -inf
        self._stood_unmoved = 0

    @property
    def stuck(self) -> bool:
        return self._stood_unmoved >= STUCK_POPS

    def edge(self, standing: bool, at: float) -> None:
        if standing != self.standing:
            self.standing, self._last_edge, self._stood_unmoved = standing, at, 0

    def verdict_time(self, release: float) -> float:
        return min(max(release, self._last_edge) + STILL, release + GIVE_UP)

    def verdict(self, release: float) -> bool:
        """At `verdict_time`: did he stand? Still rattling counts as fallen."""
        stood = self.standing and self._last_edge + STILL <= release + GIVE_UP
        self._stood_unmoved += stood
        return stood
