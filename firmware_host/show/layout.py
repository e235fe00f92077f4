"""The 73 lights in their own order. `lights.map` says where each is on the strip.

Corners count clockwise from the top left; the track begins at the first corner's START.
"""

from firmware_host.rules import geometry
from firmware_host.rules.board import ALL_IN, F1, HOME, TRACK, space_of

FINISH = 28
HOMES = 44
PIPS = 60
CORNERS = 67
SYMBOL = 71
BATTERY = 72

#: The pips are numbered row by row: two, three, two.
FACES = ((), (3,), (1, 5), (1, 3, 5), (0, 1, 5, 6), (0, 1, 3, 5, 6), (0, 1, 2, 4, 5, 6))


def light_of(corner: int, place: int, slot: int = 0) -> int:
    if place == HOME:
        return HOMES + 4 * corner + slot
    if place >= F1:
        return FINISH + 4 * corner + place - F1
    return space_of(corner, place)


def points() -> list[geometry.Point]:
    """Where each light is on the board."""
    corners = range(4)
    return [
        *map(geometry.space_point, range(TRACK)),
        *(geometry.place_point(corner, place) for corner in corners for place in ALL_IN),
        *(geometry.place_point(corner, HOME, slot) for corner in corners for slot in range(4)),
        *geometry.PIPS,
        *map(geometry.lamp_point, corners),
        geometry.SYMBOL,
        geometry.BATTERY,
    ]
