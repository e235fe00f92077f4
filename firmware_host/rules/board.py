"""Colours and places.

A *place* is where a peg is, counted for its own colour: HOME, a step from 0 to 27, or F1 to F4.
A *space* is one of the track's 28 holes, counted from red's START.
"""

import re
from enum import IntEnum
from typing import NamedTuple

from firmware_host.errors import InputError
from firmware_host.text import one_of, quoted

HOME = -1
START = 0
QUARTER = 7
TRACK = 28
F1 = 28
F4 = 31
ALL_IN = (28, 29, 30, 31)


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


class Marks(NamedTuple):
    """Where the special spaces are. Each mark comes round again every 7 steps."""

    own_guitar: int = 24
    double_trouble: int = 2
    warp: int = 5


def marked_steps(step: int) -> range:
    return range(step % QUARTER, TRACK, QUARTER)


def on_track(place: int) -> bool:
    return START <= place < TRACK


def space_of(colour: int, step: int) -> int:
    return (step + QUARTER * colour) % TRACK


def step_of(colour: int, space: int) -> int:
    return (space - QUARTER * colour) % TRACK


def place_text(place: int) -> str:
    if place == HOME:
        return "H"
    return f"F{place - F1 + 1}" if place >= F1 else str(place)


def parse_place(text: str) -> int:
    word = text.upper()
    if word == "H":
        return HOME
    if re.fullmatch("F[1-4]", word):
        return F1 + int(word[1]) - 1
    if re.fullmatch("[0-9]{1,2}", word) and int(word) < TRACK:
        return int(word)
    raise InputError(f"{quoted(text)} is no place for a peg: use H, 0 to 27, or F1 to F4")
