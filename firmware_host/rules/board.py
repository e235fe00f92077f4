"""A board as data: its spaces, and where to draw them. Every size follows from the points.

A *place* is where a peg is, counted for its own colour: HOME, a step of the track, or in FINISH.
A *space* is one of the track's holes, counted from red's START. Points lie on a square 200 units
wide, with (0, 0) in the middle and y down. Corners are numbered clockwise from the top left.
"""

import re
from math import cos, radians, sin
from typing import NamedTuple

from firmware_host.errors import InputError
from firmware_host.rules.colour import COLOURS
from firmware_host.text import quoted

HOME = -1
START = 0

Point = tuple[float, float]
Points = tuple[Point, ...]


class Share(NamedTuple):
    """Where the top left corner's lights are. The other corners' are the same, turned."""

    track: Points
    finish: Points
    home: Points
    lamp: Points


class Board:
    """`name` is also that of its strip's layout. Another kind of board is a subclass.

    The panel's cells count from its top left pixel. The terminal's are two columns by one row, and
    count from the middle.
    """

    def __init__(
        self, name: str, share: Share, dome: float, panel: Share, symbol: Points, terminal: Share
    ) -> None:
        track, finish, home, (lamp,) = share
        self.name = name
        self._track, self._finish, self._home, self._lamp = track, finish, home, lamp
        self.panel, self.panel_symbol, self.terminal = panel, symbol, terminal
        #: The dome's radius.
        self.dome = dome
        #: How many pegs a colour has.
        self.pegs = len(home)
        #: How many spaces lie from one START to the next, and on the whole track.
        self.quarter = len(track)
        self.track = len(COLOURS) * self.quarter
        #: The places in FINISH. A colour whose pegs are these is in.
        self.finish = tuple(range(self.track, self.track + len(finish)))
        self.places = range(self.track + len(finish))
        #: The steps of one way round, and each pair of spaces that a road joins.
        self.lap = tuple(range(self.track))
        self.roads = tuple((space, (space + 1) % self.track) for space in self.lap)
        #: Each place and corner has a light, and so have seven pips, the symbol and the battery.
        self.lights = self.track + len(COLOURS) * (len(finish) + len(home) + 1) + 7 + 2

    def on_track(self, place: int) -> bool:
        return START <= place < self.track

    def in_finish(self, place: int) -> bool:
        return place >= self.track

    def space_of(self, colour: int, step: int) -> int:
        return (step + self.quarter * colour) % self.track

    def step_of(self, colour: int, space: int) -> int:
        return (space - self.quarter * colour) % self.track

    def all_round(self, step: int) -> range:
        """This step, and its like in each other quarter."""
        return range(step % self.quarter, self.track, self.quarter)

    def place_text(self, place: int, colour: int = 0) -> str:
        """`colour` matters on a board whose spaces have the same names for everybody."""
        if place == HOME:
            return "H"
        return f"F{place - self.track + 1}" if self.in_finish(place) else str(place)

    def parse_place(self, text: str, colour: int = 0) -> int:
        word, last = text.upper(), len(self.finish)
        if word == "H":
            return HOME
        if re.fullmatch(f"F[1-{last}]", word):
            return self.finish[int(word[1]) - 1]
        if re.fullmatch("[0-9]{1,2}", word) and self.on_track(int(word)):
            return int(word)
        raise InputError(
            f"{quoted(text)} is no place for a peg: use H, 0 to {self.track - 1}, or F1 to F{last}"
        )

    def space_point(self, space: int) -> Point:
        return turned(self._track[space % self.quarter], space // self.quarter)

    def mark_point(self, space: int) -> Point:
        """For a marked space's sign: outside the track, or inside where HOME is in the way."""
        x, y = self.space_point(space)
        reach = 1.17 if max(abs(x), abs(y)) > 75 else 0.85
        return round(x * reach, 2), round(y * reach, 2)

    def lamp_point(self, corner: int) -> Point:
        return turned(self._lamp, corner)

    def place_point(self, corner: int, place: int, slot: int = 0) -> Point:
        """Where a peg of that corner stands. `slot` tells the HOME holes apart."""
        if place == HOME:
            return turned(self._home[slot], corner)
        if self.in_finish(place):
            return turned(self._finish[place - self.track], corner)
        return self.space_point(self.space_of(corner, place))


def turned(point: Point, corner: int) -> Point:
    x, y = point
    for _ in range(corner % len(COLOURS)):
        x, y = -y, x
    return round(x, 2), round(y, 2)


TROUBLE = Board(
    "trouble",
    Share(
        track=(
            *((-46.5, -72), (-28.5, -77), (-9.5, -79)),
            *((9.5, -79), (28.5, -77), (46.5, -72), (61, -61)),
        ),
        finish=tuple((-offset, -offset) for offset in (51.5, 42.8, 34.1, 25.4)),
        home=tuple(
            (-45 + 46 * cos(radians(a)), -45 + 46 * sin(radians(a))) for a in (198, 216, 234, 252)
        ),
        lamp=((-89.5, -89.5),),
    ),
    dome=27.0,
    panel=Share(
        track=((0, 3), (0, 1), (2, 0), (4, 0), (6, 0), (8, 0), (10, 0)),
        finish=((2, 5), (2, 6), (2, 7), (2, 8)),
        home=((2, 3), (3, 3), (3, 2), (2, 2)),
        lamp=((0, 0), (1, 1)),
    ),
    symbol=((5, 2), (13, 5), (10, 13), (2, 10)),
    terminal=Share(
        track=((-5, -9), (-3, -10), (-1, -10), (1, -10), (3, -10), (5, -9), (7, -7)),
        finish=((-6, -6), (-5, -5), (-4, -4), (-3, -3)),
        home=((-10, -10), (-8, -10), (-10, -9), (-8, -9)),
        lamp=((-10, -7),),
    ),
)
