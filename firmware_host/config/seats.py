"""Who sits at each colour, and how that is written: `red,blue:expert`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from firmware_host.bots import LEVELS
from firmware_host.errors import InputError
from firmware_host.rules import Colour
from firmware_host.rules.board import PARTNER
from firmware_host.text import one_of, quoted

MAX_NAME = 24
_JOINERS = "\u200c\u200d"  # invisible, but part of many scripts and emoji


class Seat(NamedTuple):
    colour: Colour
    level: str | None = None  # None is a person
    name: str = ""

    def __str__(self) -> str:
        return f"{self.colour}:{self.level}" if self.level else str(self.colour)


def parse_seats(players: Iterable[str], paired: bool = False, fewest: int = 2) -> tuple[Seat, ...]:
    """The seats, the first named first. When `paired`, a player also takes the opposite colour."""
    seats: dict[Colour, Seat] = {}
    for word in re.findall(r"[^\s,;]+", re.sub(r"\s*:\s*", ":", ",".join(players))):
        name, colon, level = word.partition(":")
        colour = Colour.parse(name)
        if colour in seats:
            raise InputError(f"{colour} is seated twice")
        seats[colour] = Seat(colour, one_of(level, LEVELS, "level") if colon else None)
    if paired:
        for seat in list(seats.values()):
            seats.setdefault(PARTNER[seat.colour], seat._replace(colour=PARTNER[seat.colour]))
        if len(seats) < 2 * fewest:
            raise InputError("paired needs a player at red or yellow, and one at green or blue")
    if len(seats) < fewest:
        raise InputError("a game needs at least two colours, such as red,blue")
    return tuple(seats.values())


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > MAX_NAME:
        raise InputError(f"the name {quoted(name)} is longer than {MAX_NAME} characters")
    if not all(char.isprintable() or char in _JOINERS for char in name):
        raise InputError(f"the name {quoted(name)} has a character that cannot be shown")
    return name
