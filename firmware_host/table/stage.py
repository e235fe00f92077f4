"""The game is decided at once; scenes then show it at a pace that a child can follow."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from firmware_host.game.game import Made
from firmware_host.rules import Colour, Move, Position, Rules
from firmware_host.rules.effect import Effect

SECONDS = {
    "welcome": 1.0,
    "resume": 1.0,
    "undo": 1.0,
    "tryme": 2.0,
    "die": 0.5,
    "nomove": 0.7,
    "enter": 0.7,
    "capture": 1.2,
    "place": 2.0,
    "win": 8.0,
}


class Scene(NamedTuple):
    kind: str  # one of SECONDS, "hop", or the name of what has the effect
    position: Position  # the pegs as the scene begins
    colour: Colour | None = None
    move: Move | None = None
    effect: Effect | None = None  # an edition's or a house rule's
    start: float = 0
    end: float = 0

    @property
    def who(self) -> Colour:
        return Colour.RED if self.colour is None else self.colour


def move_scenes(rules: Rules, made: Made) -> Iterator[Scene]:
    before, move = made
    if move.is_counted:
        yield Scene("hop", before, move.colour, move)
    if move.kind == "enter" and not move.is_counted:
        yield Scene("enter", before, move.colour, move)
    elif (action := rules.actions.get(move.kind)) and action.effect:
        yield Scene(move.kind, before, move.colour, move, action.effect)
    if move.captures:
        yield Scene("capture", move.after(before), move.colour, move)


class Stage:
    """The scenes that have yet to end, back to back."""

    def __init__(self, hop_seconds: float) -> None:
        self.hop_seconds = hop_seconds
        self.scenes: tuple[Scene, ...] = ()
        self._begun = 0

    @property
    def deadline(self) -> float:
        """When the next scene begins."""
        return self.scenes[self._begun].start if self._begun < len(self.scenes) else inf

    def free_at(self, now: float) -> float:
        return max(now, self.scenes[-1].end) if self.scenes else now

    def add(self, scene: Scene, now: float) -> None:
        start = self.free_at(now)
        seconds = scene.effect.seconds if scene.effect else SECONDS.get(scene.kind, 0)
        if scene.kind == "hop" and scene.move:
            seconds = len(scene.move.route) * self.hop_seconds
        self.scenes += (scene._replace(start=start, end=start + seconds),)

    def hurry(self, now: float, end: float) -> None:
        """Play what is left faster, so that it is over by then."""
        if end < (free := self.free_at(now)):

            def sooner(at: float) -> float:
                return now + (at - now) * (end - now) / (free - now)

            self.scenes = tuple(
                s._replace(start=sooner(s.start), end=sooner(s.end)) for s in self.scenes
            )

    def begin_next(self) -> Scene:
        self.scenes, self._begun = self.scenes[self._begun :], 1
        return self.scenes[0]

    def clear(self) -> None:
        self.scenes, self._begun = (), 0
