"""What happens at the table. Events hold facts: `words/` makes the sentences."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from firmware_host.game.game import Outcome, State
from firmware_host.game.setup import Setup
from firmware_host.rules.effect import Tune
from firmware_host.table.copying import Copy
from firmware_host.table.question import Question


@dataclass(frozen=True, eq=False, repr=False)
class Event:
    """`at` is in seconds since the start."""

    at: float

    # One for all of them: making one for each class would slow the start.
    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


@dataclass(frozen=True, eq=False, repr=False)
class InGame(Event):
    """It needs the game, to be put in words."""

    setup: Setup
    state: State


class Started(InGame):
    pass


class Resumed(InGame):
    pass


@dataclass(frozen=True, eq=False, repr=False)
class Entered(Event):
    """The journal has a new entry."""

    outcome: Outcome


class RolledOff(Entered):
    pass


class Popped(Entered):
    pass


class Played(Entered):
    """The pop is wholly played."""


class Undone(Entered):
    pass


class Over(Entered):
    pass


class Won(Entered):
    """First place is taken."""


class NothingToUndo(Event):
    pass


class NothingToBringBack(Event):
    pass


class TooEarly(Event):
    """A press did not count."""


class Called(InGame):
    """The table has waited a while for the player."""


class SwitchedOff(Event):
    pass


@dataclass(frozen=True, eq=False, repr=False)
class ToCopy(InGame):
    """A move is waiting to be copied with the real pegs."""

    copy: Copy


@dataclass(frozen=True, eq=False, repr=False)
class Looking(InGame):
    """The table is waiting for the camera."""

    turn: str
    released: float


class Shaken(Event):
    """The real dome has popped, and thrown whatever is in it."""


@dataclass(frozen=True, eq=False, repr=False)
class Asked(InGame):
    """A question begins to show."""

    question: Question


@dataclass(frozen=True, eq=False, repr=False)
class OptionLit(InGame):
    """One of its options lights."""

    question: Question
    index: int


@dataclass(frozen=True, eq=False, repr=False)
class Cue(Event):
    """A moment that may have a tune. An edition's brings its own."""

    name: str
    tune: Tune | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Sounded(Event):
    """A tune has begun on the buzzer."""

    name: str
    tune: Tune


@dataclass(frozen=True, eq=False, repr=False)
class Said(Event):
    """The voice has begun a sentence."""

    text: str
    language: str
    seconds: float


class Cause(Enum):
    """Of a warning. words/warnings.py says what details each has."""

    LOOSE_WIRE = auto()
    STUCK_DOME = auto()
    STUCK_TILT = auto()
    PART_FAILED = auto()
    OUTPUT_FAILED = auto()
    OUTPUT_HUNG = auto()
    PLUG_IN_FAILED = auto()
    EDITION_MISSING = auto()
    CANNOT_THINK = auto()
    CANNOT_LOAD = auto()
    CANNOT_SAVE = auto()
    SLOW_DISK = auto()
    SETTINGS_UNSAVED = auto()
    DAMAGED = auto()
    SETUPS_GUESSED = auto()
    RESCUE_STOPPED = auto()
    STORE_REPLACED = auto()
    RECORDING_FULL = auto()
    RECORDING_GAP = auto()
    LINES_DROPPED = auto()
    NO_PAGE = auto()
    BAD_CONFIG = auto()
    NEEDS_RESTART = auto()
    POWERING_OFF = auto()
    WOULD_POWER_OFF = auto()
    CANNOT_POWER_OFF = auto()
    NO_SPEECH = auto()
    NO_NATURAL_VOICE = auto()
    DAMAGED_SPEECH = auto()
    OTHER_BOARD = auto()
    BUG = auto()


@dataclass(frozen=True, eq=False, repr=False)
class Warned(Event):
    """Something is wrong, and play goes on."""

    cause: Cause
    details: Mapping[str, object]
    part: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Recovered(Event):
    """A part works again."""

    part: str
    rescued: int | None = None  # games, if the part is the store


class Charge(NamedTuple):
    volts: float
    percent: int
    level: str


@dataclass(frozen=True, eq=False, repr=False)
class Charged(Event):
    """The battery's level has changed."""

    charge: Charge


class PackChanged(Event):
    """The mock pack has been swapped, so the old readings no longer count."""


class Reloaded(Event):
    pass


@dataclass(frozen=True, eq=False, repr=False)
class PageUp(Event):
    """The page is being served."""

    url: str
    needs_pairing: bool


@dataclass(frozen=True, eq=False, repr=False)
class Lit(Event):
    """The simulated strip has changed."""

    pixels: tuple[tuple[int, int, int], ...]
