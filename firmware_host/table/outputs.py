"""What the table hands to the world."""

from typing import Any, NamedTuple

from firmware_host.rules import Move, Pop, Rules, Turn
from firmware_host.table.choice import Choice
from firmware_host.table.game import Game, State
from firmware_host.table.scenes import Scene
from firmware_host.table.setup import Setup

#: `t`, `event` and that event's fields, ready to be written as JSON.
Event = dict[str, Any]


class Save(NamedTuple):
    """This game is new or has a new entry. Store it before showing anything more."""

    game: Game


class Cue(NamedTuple):
    """A moment that may have a tune."""

    name: str


class Rolled(NamedTuple):
    """What the electronic dice came up with, for a recording."""

    pop: Pop


class Think(NamedTuple):
    """Work out a computer's move or a hint, and hand it to `Table.thought`."""

    ticket: int
    level: str
    rules: Rules
    turn: Turn
    stands: float


Output = Event | Save | Cue | Rolled | Think


class View(NamedTuple):
    """All that the lights, the terminal and the page need to draw the table."""

    phase: str  # pop, settling, tell, choose, computer, over, menu, tryme or rest
    ticket: int  # changes whenever the game does
    setup: Setup
    state: State
    pop: Pop | None  # the latest
    scenes: tuple[Scene, ...]
    choice: Choice | None
    hint: Move | None
    touched: bool  # the dome is down, or its pop is not yet known
    switch: str
    can_undo: bool
    happened: str
    todo: str


def event(at: float, name: str, /, **fields: object) -> Event:
    return {"t": round(at, 4), "event": name, **fields}
