"""Choosing with one button: the lights show each option in turn, and a press takes one."""

from collections.abc import Generator
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple, TypeVar

from firmware_host.rules import Colour, Move

# Whoever presses this soon after a change was aiming at the option before.
GRACE = 0.2
# And with a voice, whoever presses this soon was answering what they had just heard.
_JUST_HEARD = 0.55


class Topic(Enum):
    MOVE = auto()
    PEG = auto()
    WHAT_IT_DOES = auto()
    NUMBER = auto()
    SYMBOL = auto()
    MENU = auto()
    EDITION = auto()
    SEAT = auto()
    SIDES = auto()
    YOUNGEST = auto()
    END_THE_GAME = auto()
    SWITCH_OFF = auto()


class Sign(Enum):
    """What kind of thing an option is, and so how it is shown and said."""

    MOVE = auto()
    PEG = auto()
    SAME_PEG = auto()  # offered again, with the rest of its moves
    BACK = auto()
    NUMBER = auto()
    SYMBOL = auto()
    RESUME = auto()
    UNDO = auto()
    NEW = auto()
    AGAIN = auto()
    BRING_BACK = auto()
    OFF = auto()
    HOLD = auto()  # only a hold of the dome takes it
    EDITION = auto()
    PERSON = auto()
    COMPUTER = auto()
    NOBODY = auto()
    SIDES = auto()
    YOUNGEST = auto()


class Option(NamedTuple):
    sign: Sign
    value: Any = None
    moves: tuple[Move, ...] = ()
    colour: Colour | None = None
    pips: int = 0


class Question(NamedTuple):
    topic: Topic
    options: tuple[Option, ...]
    colour: Colour | None = None  # who is asked, or whose seat it is


Answer = TypeVar("Answer")
#: Asks questions one after another, is sent the value of each option taken, and returns an answer.
Dialogue = Generator[Question, Any, Answer]


class Cycle(NamedTuple):
    """A question's options, lit one after another."""

    question: Question
    since: float  # when the first option appears
    period: float
    pinned: int | None = None  # NEXT, or a dome that is down, has stopped the cycling here
    lead: float = 0  # the first option stays this much longer, since the guard takes part of it
    first: int = 0  # the option that appears at `since`
    heard: int | None = None  # the one that was said before it

    def shown(self, now: float) -> int:
        if self.pinned is not None:
            return self.pinned
        return (self.first + self._changes(now)) % len(self.question.options)

    def option(self, now: float) -> Option:
        return self.question.options[self.shown(now)]

    def next_change(self, now: float) -> float:
        if self.pinned is not None or len(self.question.options) == 1:
            return inf
        return self.since + self.lead + (self._changes(now) + 1) * self.period

    def aimed_at(self, now: float) -> int:
        if self.heard is not None and self.pinned is None and now < self.since + _JUST_HEARD:
            return self.heard
        return self.shown(now - GRACE)

    def lingering(self, now: float, until: float) -> "Cycle":
        """The same, with the option that is lit now staying so until then."""
        if (ends := self.next_change(now)) == inf:
            return self
        cycle, index = self, self.shown(now)
        if self._changes(now):
            heard = (index - 1) % len(self.question.options)
            cycle = self._replace(since=ends - self.period, first=index, heard=heard)
        return cycle._replace(lead=max(ends, until) - cycle.since - self.period)

    def stepped(self, now: float) -> "Cycle":
        pinned = (self.shown(now) + 1) % len(self.question.options)
        return self._replace(pinned=pinned)

    def _changes(self, now: float) -> int:
        return max(0, int((now - self.since - self.lead + 1e-6) // self.period))


class Conversation:
    """A dialogue in progress."""

    def __init__(self, dialogue: Dialogue[Any], period: float, now: float) -> None:
        self._dialogue = dialogue
        self.cycle = Cycle(next(dialogue), now, period)

    def restart(self, now: float, counts_from: float = -inf) -> None:
        """Begin the cycle from the first option, unless NEXT has stopped it."""
        lead = max(0, counts_from - now - self.cycle.period / 2)
        self.cycle = self.cycle._replace(since=now, lead=lead, first=0, heard=None)

    def pin(self, index: int) -> None:
        self.cycle = self.cycle._replace(pinned=index)

    def step(self, now: float) -> None:
        self.cycle = self.cycle.stepped(now)

    def take(self, index: int, now: float) -> Any:
        """The dialogue's answer, or None if it has another question."""
        try:
            question = self._dialogue.send(self.cycle.question.options[index].value)
        except StopIteration as end:
            return end.value
        self.cycle = Cycle(question, now, self.cycle.period)
        return None
