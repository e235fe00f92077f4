"""From the edges on the wires to what a hand did."""

from math import inf
from typing import Literal, NamedTuple

from firmware_host.config.settings import Timing
from firmware_host.table.wires.contact import Contact
from firmware_host.table.wires.loose import Rate

WIRES = ("dome", "tilt", "next", "ok", "switch_tryme", "switch_off")
HOLD = 3.0
NEXT_HOLD = 0.5
STUCK = 30.0
_BUTTONS = ("dome", "next", "ok")
# A switch that is turned from TRY ME to OFF passes ON; that moment is not a position.
_SWITCH_SETTLES = 0.05


class Gesture(NamedTuple):
    kind: Literal["down", "up", "hold", "stuck", "next", "next held", "next up", "ok", "switch"]
    at: float


class Controls:
    """When `wary`, a button that goes faster than a hand does nothing until it is calm."""

    def __init__(self, timing: Timing, wary: bool) -> None:
        wary = wary and timing.double_hit_ms > 0  # 0 asks that no press be too quick
        self._rates = {button: Rate() for button in _BUTTONS if wary}
        self.dome = Contact(0, 0)
        self._contacts = {
            "dome": self.dome,
            "next": Contact(0, 0),
            "ok": Contact(0, 0),
            "switch_tryme": Contact(_SWITCH_SETTLES, _SWITCH_SETTLES),
            "switch_off": Contact(_SWITCH_SETTLES, _SWITCH_SETTLES),
        }
        self._holds: list[Gesture] = []  # what comes of it if the dome stays down
        self._next_held_at = inf
        self.retime(timing)

    def retime(self, timing: Timing) -> None:
        for button in map(self._contacts.__getitem__, _BUTTONS):
            button.noise, button.bounce = timing.noise_ms / 1000, timing.bounce_ms / 1000

    @property
    def switch(self) -> str:
        if self._contacts["switch_off"].closed:
            return "off"
        return "tryme" if self._contacts["switch_tryme"].closed else "on"

    @property
    def deadline(self) -> float:
        settles = min(self._next_held_at, *[each.deadline for each in self._contacts.values()])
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
        if rate := self._rates.get(wire):
            rate.edge(closed, at, contact.bounce)
            if rate.loose and wire == "dome":
                self._holds = [hold for hold in self._holds if hold.kind == "stuck"]

    def is_loose(self, wire: str) -> bool:
        return wire in self._rates and self._rates[wire].loose

    def due(self) -> Gesture | None:
        """What happens at the deadline."""
        wire, contact = min(self._contacts.items(), key=lambda item: item[1].deadline)
        if self._next_held_at == self.deadline:
            held, self._next_held_at = self._next_held_at, inf
            return Gesture("next held", held) if self._contacts["next"].deadline == inf else None
        if self._holds and self._holds[0].at < contact.deadline:
            if self.dome.deadline == inf or self._holds[0].kind == "stuck":
                return self._holds.pop(0)
            # The dome is already on its way up; wait to see whether that is real.
            self._holds[0] = self._holds[0]._replace(at=self.dome.deadline)
            return None
        at = contact.settle()
        if at is None:
            return None
        if wire == "next":
            self._next_held_at = at + NEXT_HOLD if contact.closed else inf
        if self.is_loose(wire):
            self._next_held_at = inf
            if wire == "dome":
                self._holds = [Gesture("stuck", at + STUCK)] if contact.closed else []
            return None
        if wire == "next":
            return Gesture("next" if contact.closed else "next up", at)
        if wire == "ok":
            return Gesture("ok", at) if contact.closed else None
        if wire != "dome":
            return Gesture("switch", at)
        holds = [Gesture("hold", at + HOLD), Gesture("stuck", at + STUCK)]
        self._holds = holds if contact.closed else []
        return Gesture("down" if contact.closed else "up", at)
