"""Choosing with one button: the lights show each option in turn, and a press takes one."""

from collections.abc import Generator
from math import inf
from typing import Any, NamedTuple, TypeVar

from firmware_host.rules import Colour, Move

# Whoever presses this soon after a change was aiming at the option before.
GRACE = 0.2


class Option(NamedTuple):
    """`sign` says how the lights show it; `moves`, `colour` and `pips` fill in the picture."""

    sign: str
    label: str
    value: Any = None
    moves: tuple[Move, ...] = ()
    colour: Colour | None = None
    pips: int = 0


class Question(NamedTuple):
    prompt: str
    options: tuple[Option, ...]


Answer = TypeVar("Answer")
#: Asks questions one after another, is sent the value of each option taken, and returns an answer.
Dialogue = Generator[Question, Any, Answer]


class Choice(NamedTuple):
    question: Question
    since: float  # when the first option appears
    period: float
    pinned: int | None = None  # NEXT, or a dome that is down, has stopped the cycling here

    def shown(self, now: float) -> int:
        if self.pinned is not None:
            return self.pinned
        return self._changes(now) % len(self.question.options)

    def next_change(self, now: float) -> float:
        return (
            inf if self.pinned is not None else self.since + (self._changes(now) + 1) * self.period
        )

    def aimed_at(self, now: float) -> int:
        return self.shown(now - GRACE)

    def stepped(self, now: float) -> "Choice":
        pinned = (self.shown(now) + 1) % len(self.question.options)
        return self._replace(pinned=pinned)

    def _changes(self, now: float) -> int:
        return max(0, int((now - self.since + 1e-6) // self.period))
