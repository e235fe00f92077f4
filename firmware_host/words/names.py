"""What the players, the symbols and the pegs are called in one game."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from firmware_host.game.game import Outcome
from firmware_host.game.seating import Seating
from firmware_host.game.setup import Setup
from firmware_host.rules import Colour, Move, Pop, Position
from firmware_host.text import sentence
from firmware_host.words.language import Language

HUES = {
    "red": sentence("Red"),
    "green": sentence("Green"),
    "yellow": sentence("Yellow"),
    "blue": sentence("Blue"),
}


class Narrator(Protocol):
    """A module that puts one board's moves in words. words/moves.py is Trouble's."""

    def peg(self, names: "Names", position: Position, move: Move) -> Iterator[str]:
        """The peg that would make it."""

    def offered(self, names: "Names", position: Position, move: Move) -> Iterator[str]: ...

    def made(self, names: "Names", move: Move) -> Iterator[str]: ...

    def stuck(self, names: "Names", position: Position, pop: Pop) -> str:
        """The template that says why there was no move."""

    def lessons(self, outcome: Outcome) -> Iterator[str]:
        """Templates, once the pop is played."""

    def peg_label(self, move: Move) -> str: ...

    def move_label(self, names: "Names", move: Move, symbol: str) -> str: ...


class Names(NamedTuple):
    language: Language
    seating: Seating
    setup: Setup
    narrator: Narrator

    def hue(self, colour: Colour) -> str:
        return self.language.title(HUES[self.seating.hue(colour)])

    def of(self, colour: Colour) -> str:
        return self.setup.seat(colour).name or self.hue(colour)

    def symbol(self, name: str) -> str:
        rules = self.setup.rules
        if not name and rules.edition.figure:
            return self.language.say("{figure} fallen", figure=rules.edition.figure.name)
        title = rules.symbols[name].title if name else sentence("a blank")
        return self.language.title(title)
