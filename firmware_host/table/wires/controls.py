"""From the edges on the wires to what a hand did."""

from math import inf
from typing import Literal, NamedTuple

from firmware_host.config.settings import Timing
from firmware_host.table.wires.contact import Contact
from firmware_host.table.wires.loose import Pace

WIRES = ("dome", "tilt", "next", "switch_tryme", "switch_off")
HOLD = 3.0
STUCK = 30.0
# A switch that is turned from TRY ME to OFF passes ON; that moment is not a position.
_SWITCH_SETTLES = 0.05


class Gesture(NamedTuple):
    kind: Literal["down", "up", "hold", "stuck", "next", "switch"]
    at: float


class Controls:
    """When `wary`, a button that goes faster than a hand does nothing until it is calm."""

    def __init__(self, timing: Timing, wary: bool) -> None:
        wary = wary and timing.double_hit_ms > 0  # 0 asks that no press be too quick
        self._paces = {"dome": Pace(), "next": Pace()} if wary else {}
        self.dome = Contact(0, 0)
        self._contacts = {
            "dome": self.dome,
            "next": Contact(0, 0),
            "switch_tryme": Contact(_SWITCH_SETTLES, _SWITCH_SETTLES),
            "switch_off": Contact(_SWITCH_SETTLES, _SWITCH_SETTLES),
        }
        self._holds: list[Gesture] = []  # what comes of it if the dome stays down
        self.retime(timing)

    def retime(self, timing: Timing) -> None:
        for button in (self.dome, self._contacts["next"]):
            button.noise, button.bounce = timing.noise_ms / 1000, timing.bounce_ms / 1000

    @property
    def switch(self) -> str:
        if self._contacts["switch_off"].closed:
            return "off"
        return "tryme" if self._contacts["switch_tryme"].closed else "on"

    @property
    def deadline(self) -> float:
        settles = min([contact.deadline for contact in self._contacts.values()])
        return min(settles, self._holds[0].at) if self._holds else settles

    def found_closed(self, wire: str) -> None:
        """The wire was closed before the table started, so no hand did it."""
        self._contacts[wire].edge(True, -inf)
        self._contacts[wire].settle()
        if wire == "dome":
            self._holds = [Gesture("stuck", STUCK)]

    def edge(self, wire: str, closed: bool, at: float) -> None:
        contact = self._contacts[wire]
        contact.edge(closed, at)
        if pace := self._paces.get(wire):
            pace.edge(closed, at, contact.bounce)
            if pace.loose and wire == "dome":
                self._holds = [hold for hold in self._holds if hold.kind == "stuck"]

    def is_loose(self, wire: str) -> bool:
        return wire in self._paces and self._paces[wire].loose

    def due(self) -> Gesture | None:
        """What happens at the deadline."""
        wire, contact = min(self._contacts.items(), key=lambda item: item[1].deadline)
        if self._holds and self._holds[0].at < contact.deadline:
            if self.dome.deadline == inf or self._holds[0].kind == "stuck":
                return self._holds.pop(0)
            # The dome is already on its way up; wait to see whether that is real.
            self._holds[0] = self._holds[0]._replace(at=self.dome.deadline)
            return None
        at = contact.settle()
        if at is not None and self.is_loose(wire):
            if wire == "dome":
                self._holds = [Gesture("stuck", at + STUCK)] if contact.closed else []
            return None
        if at is None or (wire == "next" and not contact.closed):
            return None
        if wire != "dome":
            return Gesture("next" if wire == "next" else "switch", at)
        holds = [Gesture("hold", at + HOLD), Gesture("stuck", at + STUCK)]
        self._holds = holds if contact.closed else []
        return Gesture("down" if contact.closed else "up", at)
