"""A board's lights, in their own order. A layout says which pixels show each.

Corners count clockwise from the top left; the track begins at the first corner's START.
"""

from functools import cache

from firmware_host.errors import InputError
from firmware_host.game.seating import Seating
from firmware_host.rules.board import HOME, Board, Point
from firmware_host.rules.colour import COLOURS, Colour
from firmware_host.text import quoted

#: The pips are numbered row by row: two, three, two.
FACES = ((), (3,), (1, 5), (1, 3, 5), (0, 1, 5, 6), (0, 1, 3, 5, 6), (0, 1, 2, 4, 5, 6))
# Beside the dome, since no light gets through its floor.
_PIPS = ((42, -8), (58, -8), (42, 0), (50, 0), (58, 0), (42, 8), (58, 8))


class BoardLights:
    def __init__(self, board: Board) -> None:
        corners = range(len(COLOURS))
        self.board = board
        #: Where each light is on the board.
        self.points: list[Point] = []
        self.track = self._add(*map(board.space_point, range(board.track)))
        self.finishes = [
            self._add(*(board.place_point(c, p) for p in board.finish)) for c in corners
        ]
        self.homes = [
            self._add(*(board.place_point(c, HOME, slot) for slot in range(board.pegs)))
            for c in corners
        ]
        self.pips = self._add(*_PIPS)
        self.lamps = self._add(*map(board.lamp_point, corners))
        self.symbol, self.battery = self._add((0, -44), (0, 44))

    @property
    def holes(self) -> range:
        """Those on which a peg can stand."""
        return range(self.pips.start)

    def light_of(self, corner: int, place: int, slot: int = 0) -> int:
        if place == HOME:
            return self.homes[corner][slot]
        if self.board.in_finish(place):
            return self.finishes[corner][place - self.board.track]
        return self.track[self.board.space_of(corner, place)]

    def named(self, name: str, seating: Seating) -> int:
        known = {"symbol": self.symbol, "battery": self.battery}
        known |= {f"pip {number}": light for number, light in enumerate(self.pips, 1)}
        for colour in COLOURS:
            corner = seating.corner(colour)
            known[f"{colour} corner"] = self.lamps[corner]
            known |= {f"{colour} h{n}": light for n, light in enumerate(self.homes[corner], 1)}
        if (words := " ".join(name.lower().split())) in known:
            return known[words]
        first, _, place = words.partition(" ")
        if not place:
            raise InputError(f"no light is named {quoted(name)}: try red 5, pip 1 or battery")
        colour = Colour.parse(first)
        return self.light_of(seating.corner(colour), self.board.parse_place(place, colour))

    def _add(self, *points: Point) -> range:
        self.points += points
        return range(len(self.points) - len(points), len(self.points))


lights_of = cache(BoardLights)
