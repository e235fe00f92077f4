"""Which of a table's pixels show each of a board's lights."""

from functools import lru_cache
from typing import NamedTuple

from firmware_host.config.settings import PANEL, Lights
from firmware_host.rules.board import Board
from firmware_host.rules.registry import board_named
from firmware_host.show.board_lights import lights_of
from firmware_host.show.panel import cells_of, pixel_at


class Layout(NamedTuple):
    length: int
    pixels: tuple[tuple[int, ...], ...]  # for each light; none, if it cannot be shown
    marks_holes: bool = False  # nothing else shows where the empty spaces are


@lru_cache(8)
def layout_of(lights: Lights, board: Board, with_track: bool = False) -> Layout:
    """Another board's strip shows only the die and the corners; for the menu, its track too."""
    lights = lights.fitted(board)
    if lights.layout == PANEL:
        pixels = (tuple(pixel_at(cell, lights) for cell in cells) for cells in cells_of(board))
        return Layout(lights.length, tuple(pixels), marks_holes=True)
    if lights.layout == board.name:
        return Layout(lights.length, tuple((pixel,) for pixel in lights.map))
    ours, theirs = lights_of(board), lights_of(board_named(lights.layout))
    # From the HOMEs on, every board has the same lights.
    shared = zip(
        range(ours.homes[0].start, board.lights),
        range(theirs.homes[0].start, theirs.board.lights),
        strict=True,
    )
    places = {light: [there] for light, there in shared}
    for step, there in enumerate(theirs.board.lap if with_track else ()):
        light = board.lap[step * len(board.lap) // len(theirs.board.lap)]
        places.setdefault(light, []).append(there)
    return Layout(
        lights.length,
        tuple(tuple(lights.map[at] for at in places.get(n, ())) for n in range(board.lights)),
    )
