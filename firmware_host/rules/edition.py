"""What an edition is made of. docs/editions.md describes each field.

Sentences are templates with named placeholders. `art` is SVG, centred on (0, 0) and about 14 wide.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from firmware_host.rules.board import TROUBLE, Board
from firmware_host.rules.effect import RGB, Effect, Theme
from firmware_host.rules.marks import Marks
from firmware_host.rules.move import Move
from firmware_host.rules.pop import Pop
from firmware_host.rules.position import Position

if TYPE_CHECKING:
    from firmware_host.rules.rulebook import Rules
    from firmware_host.rules.steps import Steps

#: Lists the moves from which one must be made. With none, the step is skipped.
Step = Callable[[Position], tuple[Move, ...]]


class Script(NamedTuple):
    """How one pop is played: these steps in order, then perhaps another pop."""

    steps: tuple[Step, ...]
    pops_again: bool = False


class Symbol(NamedTuple):
    """What may come up beside the number."""

    name: str
    title: str
    colour: RGB
    effect: Effect | None = None
    art: str = ""
    asks: str = ""  # {name} has a choice in the pop's first step
    stops: str = ""  # it has left {name} with no move
    lesson: str = ""  # its rule, for the first time that it comes up


class Action(NamedTuple):
    """A kind of move that is neither an entry nor a plain count."""

    kind: str
    made: str  # {name} has made it, perhaps with {other}
    offered: str = ""
    effect: Effect | None = None
    colour: RGB = (255, 255, 255)
    lesson: str = ""


class Jump(NamedTuple):
    """A kind of marked space, which sends on a peg that lands there by count."""

    name: str
    leads: Callable[[Marks], Mapping[int, int]]  # from each of its steps to a place
    glyph: str
    colour: RGB
    action: Action
    art: str = ""
    letter: str = ""  # for a terminal, if the glyph will not do
    own_step: Callable[[Marks], int] | None = None  # each colour owns the one on this step


class Bonus(NamedTuple):
    """A kind of marked space, which earns a pop."""

    name: str
    steps: Callable[[Marks], Iterable[int]]
    glyph: str
    colour: RGB
    made: str
    letter: str = ""


class Haven(NamedTuple):
    """A kind of marked space, on which nobody can be hit."""

    name: str
    glyph: str
    colour: RGB
    letter: str = ""


class Figure(NamedTuple):
    """It rides in the dome. When the tilt sensor says that it stands, its symbol has come up."""

    name: str
    symbol: Symbol
    sketches: tuple[tuple[str, ...], tuple[str, ...]]  # for a terminal: fallen, and standing


class Charm(NamedTuple):
    """One colour at a time holds it, and that colour's pegs cannot be hit."""

    symbol: Symbol
    guards: str  # it has left {name} with no move


class Edition(NamedTuple):
    name: str
    title: str
    script: Callable[["Steps", Pop], Script]
    symbol_die: tuple[Symbol | None, ...] = ()  # the second die's faces; None is a blank
    jumps: tuple[Jump, ...] = ()
    built_in: frozenset[str] = frozenset()  # house rules that are part of this edition
    youngest_starts: bool = False
    allows_paired: bool = True
    theme: Theme = Theme()
    figure: Figure | None = None
    charm: Charm | None = None
    actions: tuple[Action, ...] = ()
    weights: Callable[[], list[list[int]]] | None = None  # the expert's; or the plain game's
    # A game on another board brings more of its own. The rest of the table needs no change.
    board: Board = TROUBLE
    rules: "type[Rules] | None" = None
    allows_house_rules: bool = True
    bot: Callable[..., Any] | None = None  # as `bots.bot`
    narrator: Any = None  # a `words.names.Narrator`
    wording: Mapping[str, str] = {}  # its own sentence, for each of the table's that does not fit
    painters: Mapping[str, Callable[[Any, Any], None]] = {}  # and likewise for scenes

    @property
    def faces(self) -> tuple[str, ...]:
        """The symbol die's, by name. A blank is ""."""
        return tuple(face.name if face else "" for face in self.symbol_die)

    @property
    def symbols(self) -> dict[str, Symbol]:
        faces = (self.figure.symbol,) if self.figure else self.symbol_die
        return {face.name: face for face in faces if face}
