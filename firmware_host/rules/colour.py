"""The players' colours."""

from enum import IntEnum

from firmware_host.text import one_of


class Colour(IntEnum):
    """The four colours, clockwise."""

    RED = 0
    GREEN = 1
    YELLOW = 2
    BLUE = 3

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def parse(cls, text: str) -> "Colour":
        return cls[one_of(text, map(str, cls), "colour").upper()]


COLOURS = tuple(Colour)
#: For each colour, the other three, clockwise from it. The middle one sits opposite.
OTHERS = tuple(COLOURS[colour + 1 :] + COLOURS[:colour] for colour in COLOURS)
PARTNER = tuple(others[1] for others in OTHERS)
