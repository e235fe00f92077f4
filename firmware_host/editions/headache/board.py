"""Headache's board: eight Xs, and from each to the next an outer track and an inner one.

As on Trouble's, a place counts from its colour's own START. Each X comes before its a to e.
"""

import re
from collections.abc import Iterator
from functools import cache

from firmware_host.errors import InputError
from firmware_host.rules.board import HOME, Board, Point, Share
from firmware_host.text import quoted

STRETCH, JUNCTIONS = 6, 8
SPACES = STRETCH * JUNCTIONS
OUTER, INNER = (1, 2, 3), (4, 5)
Route = tuple[int, ...]

_ROADS = tuple(
    ((x + here) % SPACES, (x + there) % SPACES)
    for x in range(0, SPACES, STRETCH)
    for track in (OUTER, INNER)
    for here, there in zip((0, *track), (*track, STRETCH), strict=True)
)


def is_x(place: int) -> bool:
    return place % STRETCH == 0


@cache
def routes(place: int, number: int, both_ways: bool) -> tuple[Route, ...]:
    """Every way to count so far, clockwise first."""

    def onward(at: int, left: int, roads: tuple[tuple[int, ...], ...]) -> Iterator[Route]:
        if not left:
            yield ()
        for here, there in roads if left else ():
            if here == at:
                yield from ((there, *rest) for rest in onward(there, left - 1, roads))

    ways = (_ROADS, tuple(road[::-1] for road in _ROADS))[: 1 + both_ways]
    return tuple(route for roads in ways for route in onward(place, number, roads))


def is_backwards(origin: int, route: Route) -> bool:
    return origin != HOME and (origin, route[0]) not in _ROADS


class Ring(Board):
    def __init__(self) -> None:
        left = ((-54, -85), (-36, -89), (-18, -89), (-44, -68), (-21, -70))
        right = ((18, -89), (36, -89), (54, -85), (21, -70), (44, -68))
        super().__init__(
            "headache",
            Share(
                track=((-66, -66), *left, (0, -80), *right),
                finish=(),
                home=tuple((-offset, -offset) for offset in (25.4, 34.1, 42.8, 51.5)),
                lamp=((-88, -88),),
            ),
            dome=27.0,
            panel=Share(
                track=(
                    *((1, 1), (2, 0), (4, 0), (6, 0), (3, 2), (5, 2)),
                    *((7, 1), (9, 0), (11, 0), (13, 0), (9, 2), (11, 2)),
                ),
                finish=(),
                home=((6, 3), (5, 3), (4, 3), (3, 3)),
                lamp=((0, 0),),
            ),
            symbol=((7, 4), (8, 4), (7, 5), (8, 5)),
            terminal=Share(
                track=(
                    *((-8, -8), (-6, -10), (-4, -10), (-2, -10), (-5, -8), (-2, -8)),
                    *((0, -9), (2, -10), (4, -10), (6, -10), (2, -8), (5, -8)),
                ),
                finish=(),
                home=((-3, -3), (-4, -4), (-5, -5), (-6, -6)),
                lamp=((-10, -10),),
            ),
        )
        self.roads = _ROADS
        self.lap = tuple(space for space in range(SPACES) if space % STRETCH not in INNER)

    def place_text(self, place: int, colour: int = 0) -> str:
        if place == HOME:
            return "H"
        x, along = divmod(self.space_of(colour, place), STRETCH)
        return f"{x}{'abcde'[along - 1]}" if along else f"X{x}"

    def parse_place(self, text: str, colour: int = 0) -> int:
        if text.upper() == "H":
            return HOME
        if not (found := re.fullmatch("x([0-7])|([0-7])([a-e])", text.lower())):
            raise InputError(f"{quoted(text)} is no space: use H, X0 to X7, or 0a to 7e")
        along = 1 + "abcde".index(found[3]) if found[3] else 0
        return self.step_of(colour, STRETCH * int(found[1] or found[2]) + along)

    def mark_point(self, space: int) -> Point:
        x, y = self.space_point(space)
        return round(x * 1.16, 2), round(y * 1.16, 2)


RING = Ring()
