"""Where everything lies on a square board 200 units wide, with (0, 0) in the middle, y down.

Corners are numbered clockwise from the top left. The pictures, the page and the printed board all
take their measures from here.
"""

from math import cos, radians, sin

from firmware_host.rules.board import F1, HOME, QUARTER, space_of

Point = tuple[float, float]

HOLE = 5.2
DOME = 27.0

# The top left corner's share; the others are the same, turned.
_TRACK = ((-46.5, -72), (-28.5, -77), (-9.5, -79), (9.5, -79), (28.5, -77), (46.5, -72), (61, -61))
_FINISH = tuple((-offset, -offset) for offset in (51.5, 42.8, 34.1, 25.4))
_HOME = tuple(
    (-45 + 46 * cos(radians(a)), -45 + 46 * sin(radians(a))) for a in (198, 216, 234, 252)
)
_LAMP = (-89.5, -89.5)
# Beside the dome, since no light gets through its floor.
PIPS = ((42, -8), (58, -8), (42, 0), (50, 0), (58, 0), (42, 8), (58, 8))
SYMBOL = (0, -44)
BATTERY = (0, 44)


def turned(point: Point, corner: int) -> Point:
    x, y = point
    for _ in range(corner % 4):
        x, y = -y, x
    return round(x, 2), round(y, 2)


def space_point(space: int) -> Point:
    return turned(_TRACK[space % QUARTER], space // QUARTER)


def mark_point(space: int) -> Point:
    """Where a marked space's sign goes: outside the track, or inside where HOME is in the way."""
    x, y = space_point(space)
    reach = 1.17 if max(abs(x), abs(y)) > 75 else 0.85
    return round(x * reach, 2), round(y * reach, 2)


def lamp_point(corner: int) -> Point:
    return turned(_LAMP, corner)


def place_point(corner: int, place: int, slot: int = 0) -> Point:
    """Where a peg of that corner stands. `slot` tells the four HOME holes apart."""
    if place == HOME:
        return turned(_HOME[slot], corner)
    if place >= F1:
        return turned(_FINISH[place - F1], corner)
    return space_point(space_of(corner, place))
