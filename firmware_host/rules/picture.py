"""A position as SVG."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from math import dist

from firmware_host.rules.board import ALL_IN, COLOURS, HOME, TRACK, space_of
from firmware_host.rules.geometry import (
    DOME,
    HOLE,
    Point,
    lamp_point,
    mark_point,
    place_point,
    space_point,
)
from firmware_host.rules.move import Move
from firmware_host.rules.position import Position

INKS = ("#d92d3a", "#168a4a", "#e8a800", "#1f6fe0")
GLYPHS = {"guitar": "♪", "warp": "⇄", "double-trouble": "××"}
_DARK = "#26304a"


def picture(
    position: Position, marked: Mapping[int, str], own_guitar: int, moves: Iterable[Move]
) -> str:
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200" width="320" '
        'height="320" role="img" font-family="sans-serif" text-anchor="middle">',
        f"<title>{position}</title>",
        '<marker id="tip" viewBox="0 0 6 6" refX="4" refY="3" markerWidth="4" markerHeight="4" '
        f'orient="auto"><path d="M0 0L6 3L0 6z" fill="{_DARK}"/></marker>',
        '<rect x="-100" y="-100" width="200" height="200" rx="14" fill="#fbf5e6"/>',
        *_holes(),
        *_marks(marked, own_guitar),
        *_pegs(position),
        *(_arrow(move) for move in moves if move.moves_a_peg),
        "</svg>\n",
    ]
    return "\n".join(parts)


def circle(point: Point, radius: float, fill: str, stroke: str = "none") -> str:
    return f'<circle cx="{point[0]}" cy="{point[1]}" r="{radius}" fill="{fill}" stroke="{stroke}"/>'


def label(point: Point, text: object, size: float, fill: str) -> str:
    y = round(point[1] + size * 0.35, 2)
    return f'<text x="{point[0]}" y="{y}" font-size="{size}" fill="{fill}">{text}</text>'


def band(points: Iterable[Point], ink: str, width: float, opacity: float = 1) -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{ink}" stroke-width="{width}" '
        f'opacity="{opacity}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _holes() -> Iterator[str]:
    yield band((space_point(space % TRACK) for space in range(TRACK + 1)), "#e4dac0", 15)
    yield circle((0, 0), DOME, "#dcecf7", "#9db8cc")
    for colour, ink in zip(COLOURS, INKS, strict=True):
        home = [place_point(colour, HOME, slot) for slot in range(4)]
        finish = [place_point(colour, place) for place in ALL_IN]
        for points in (home, finish):
            yield band(points, ink, 13, 0.3)
            yield from (circle(point, HOLE - 1, "#fff") for point in points)
        yield circle(place_point(colour, 0), HOLE + 1.6, ink)
    yield from (circle(space_point(space), HOLE, "#fff") for space in range(TRACK))


def _marks(marked: Mapping[int, str], own_guitar: int) -> Iterator[str]:
    owners = {space_of(colour, own_guitar): INKS[colour] for colour in COLOURS}
    for space, mark in marked.items():
        ink = owners[space] if mark == "guitar" else _DARK
        yield label(mark_point(space), GLYPHS[mark], 9, ink)


def _pegs(position: Position) -> Iterator[str]:
    for colour in position.colours:
        for slot, place in enumerate(position.pegs[colour]):
            point = place_point(colour, place, slot)
            yield circle(point, HOLE, INKS[colour], _DARK)
            yield label(point, colour.name[0], 6, _DARK if colour == 2 else "#fff")
    if position.diamond is not None:
        yield label(lamp_point(position.diamond), "◆", 11, INKS[position.diamond])
    yield label((0, 0), "game over" if position.turn is None else f"{position.turn} pops", 8, _DARK)


def _arrow(move: Move) -> str:
    """A line that bows towards the middle, so that it does not hide the spaces it passes."""
    stops = [place for place in (move.origin, move.via, move.target) if place is not None]
    points = [place_point(move.colour, place) for place in stops]
    path = ""
    for (x1, y1), (x2, y2) in pairwise(points):
        bend = ((x1 + x2) * 0.36, (y1 + y2) * 0.36)
        start, end = _towards((x1, y1), bend), _towards((x2, y2), bend)
        path += f"M{start[0]:.1f} {start[1]:.1f}Q{bend[0]:.1f} {bend[1]:.1f} "
        path += f"{end[0]:.1f} {end[1]:.1f}"
    return (
        f'<path d="{path}" fill="none" stroke="{_DARK}" stroke-width="1.3" marker-end="url(#tip)"/>'
    )


def _towards(point: Point, goal: Point) -> Point:
    share = (HOLE + 1.5) / max(dist(point, goal), HOLE)
    return point[0] + (goal[0] - point[0]) * share, point[1] + (goal[1] - point[1]) * share
