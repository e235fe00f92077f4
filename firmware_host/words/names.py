"""What the players, the symbols and the pegs are called in one game."""

from enum import Enum, auto
from typing import NamedTuple

from firmware_host.game.seating import Seating
from firmware_host.game.setup import Setup
from firmware_host.rules import Colour, Position
from firmware_host.text import sentence
from firmware_host.words.language import Language

HUES = {
    "red": sentence("Red"),
    "green": sentence("Green"),
    "yellow": sentence("Yellow"),
    "blue": sentence("Blue"),
}


class Rank(Enum):
    """A peg among those of its colour on the track. No board numbers its spaces."""

    ONLY = auto()
    FRONT = auto()
    SECOND = auto()
    THIRD = auto()
    BACK = auto()


class Names(NamedTuple):
    language: Language
    seating: Seating
    setup: Setup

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

    def rank(self, position: Position, colour: Colour, place: int) -> Rank:
        out = sorted(filter(self.setup.rules.board.on_track, position.pegs[colour]), reverse=True)
        if len(out) == 1:
            return Rank.ONLY
        if place == out[-1]:
            return Rank.BACK
        return (Rank.FRONT, Rank.SECOND, Rank.THIRD)[out.index(place)]
