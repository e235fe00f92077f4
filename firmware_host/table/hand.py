"""From the edges on the wires to what a hand did, with a warning for a wire that is at fault."""

from collections.abc import Callable
from math import inf

from firmware_host.config.settings import Settings
from firmware_host.table.events import Cause, Event, Shaken, Warned
from firmware_host.table.wires.controls import STUCK, WIRES, Controls, Gesture
from firmware_host.table.wires.loose import LooseWatch
from firmware_host.table.wires.tilt import Tilt


class Hand:
    def __init__(
        self, settings: Settings, wary: bool, tilt: Tilt, put: Callable[[Event], None]
    ) -> None:
        self.controls = Controls(settings.timing, wary)
        self.down_since = -inf
        self._settings = settings
        self._tilt = tilt
        self._put = put
        self._loose = {wire: LooseWatch() for wire in WIRES}
        self._last_release = -inf

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        self.controls.retime(settings.timing)

    def found(self, wire: str, closed: bool) -> None:
        """Before any edge: how the wire stood when the table started."""
        if wire == "tilt":
            self.edge(wire, closed, 0)
        elif closed:
            self.controls.found_closed(wire)

    def edge(self, wire: str, closed: bool, now: float) -> None:
        if wire == "tilt":
            self._tilt.edge(closed == (self._settings.figure.closed_when == "standing"), now)
        else:
            self.controls.edge(wire, closed, now)
        if self._loose[wire].begins(now, self.controls.is_loose(wire)):
            self._put(Warned(now, Cause.LOOSE_WIRE, {"wire": wire}))

    def gesture(self, now: float) -> Gesture | None:
        """At the controls' deadline."""
        gesture = self.controls.due()
        if gesture and gesture.kind == "down":
            self.down_since = gesture.at
        elif gesture and gesture.kind == "up":
            self._put(Shaken(now))
        elif gesture and gesture.kind == "stuck":
            self._put(Warned(now, Cause.STUCK_DOME, {"count": int(STUCK)}))
        return gesture

    def released(self, at: float) -> None:
        """A press that counted has ended."""
        self._last_release = at

    def is_double_hit(self, at: float) -> bool:
        return at - self._last_release < self._settings.timing.double_hit_ms / 1000 - 1e-7
