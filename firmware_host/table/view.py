"""All that the lights, the terminal and the page need to draw the table."""

from enum import StrEnum, auto
from typing import NamedTuple

from firmware_host.game.game import State
from firmware_host.game.setup import Setup
from firmware_host.rules import Colour, Move, Pop
from firmware_host.table.copying import Copy
from firmware_host.table.events import Event
from firmware_host.table.question import Cycle
from firmware_host.table.stage import Scene


class Phase(StrEnum):
    POP = auto()
    SETTLING = auto()
    TELL = auto()
    CHOOSE = auto()
    COMPUTER = auto()
    OVER = auto()
    MENU = auto()
    TRYME = auto()
    REST = auto()
    COPY = auto()
    OFF = auto()

    @property
    def is_dark(self) -> bool:
        return self in (Phase.REST, Phase.OFF)


class View(NamedTuple):
    phase: Phase
    turn: str  # an opaque name, which changes whenever the game does
    setup: Setup
    state: State
    pop: Pop | None  # the latest
    popper: Colour | None  # and who played it
    scenes: tuple[Scene, ...]
    cycle: Cycle | None
    hint: Move | None
    touched: bool  # the dome is down, or its pop is not yet known
    switch: str
    can_undo: bool
    at_stake: bool  # a new game would end one that has begun
    happened: Event
    copy: Copy | None
    counts_from: float  # when a press will count
    refused_at: float
    down_since: float  # when the dome last went down
    called_at: float
    held_since: float | None  # a hold that would confirm is under way
