"""The board at full size, with each light's number under its drill mark."""

from collections.abc import Iterator
from math import atan2, degrees

from firmware_host.config.settings import Settings
from firmware_host.rules import Rules, geometry
from firmware_host.rules.board import ALL_IN, COLOURS, HOME, QUARTER, TRACK, space_of
from firmware_host.rules.geometry import Point
from firmware_host.rules.picture import GLYPHS, INKS, band, circle, label
from firmware_host.show import layout
from firmware_host.table.seating import Seating

SIZE_MM = 300
_DRILL = 2.5 * 200 / SIZE_MM  # the radius of a 5 mm hole, in the geometry's units
_DARK = "#26304a"
# Pale, to spare the ink: the ground, the track and the title.
_THEMES = {
    "classic": ("#e3f3fd", "#fff6df", "#1468c4"),
    "r2d2": ("#dfe4f2", "#fbfcff", "#22336e"),
    "trolls": ("#f4e2fb", "#fff3fa", "#7a2bc0"),
}


def board(settings: Settings) -> str:
    rules, seating = settings.rules(), Seating(settings.board.corners)
    ground, road, accent = _THEMES[rules.edition.name]
    inks = dict(zip(map(str, COLOURS), INKS, strict=True))
    corners = [inks[hue] for hue in seating.corners]
    track = [geometry.space_point(space % TRACK) for space in range(TRACK + 1)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIZE_MM}mm" height="{SIZE_MM}mm" '
        'viewBox="-100 -100 200 200" font-family="sans-serif" text-anchor="middle">',
        f'<rect x="-99.8" y="-99.8" width="199.6" height="199.6" rx="10" fill="{ground}" '
        f'stroke="{accent}" stroke-width="0.4"/>',
        *_strings(rules, accent),
        *(part for corner, ink in enumerate(corners) for part in _lanes(corner, ink)),
        band(track, accent, 15.6),
        band(track, road, 14.6),
        *(_start(corner, ink) for corner, ink in enumerate(corners)),
        *_marks(rules, corners),
        *_middle(rules, accent),
        *(_light(number, point) for number, point in enumerate(layout.points())),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _light(number: int, point: Point) -> str:
    x, y = point
    return (
        f'<g stroke-width="0.25">{circle(point, 3.9, "#fff", _DARK)}'
        f"{circle(point, round(_DRILL, 2), '#d5d8e0')}{circle(point, 0.2, _DARK)}"
        f"{label((x, y + 2.7), number, 2, _DARK)}</g>"
    )


def _lanes(corner: int, ink: str) -> Iterator[str]:
    yield band((geometry.place_point(corner, HOME, slot) for slot in range(4)), ink, 12)
    yield band((geometry.place_point(corner, place) for place in ALL_IN), ink, 11)
    yield circle(geometry.lamp_point(corner), 5.5, ink)
    # Each player's words face that player.
    for word, at in (("HOME", (-69.5, -69.5)), ("FINISH", (-31.8, -45))):
        turn = 135 if word == "HOME" else 225
        yield (
            f'<g transform="rotate({90 * corner}) translate({at[0]} {at[1]}) rotate({turn})" '
            f'font-weight="bold">{label((0, 0), word, 3.6, _DARK)}</g>'
        )


def _start(corner: int, ink: str) -> str:
    (x, y), (next_x, next_y) = (geometry.space_point(QUARTER * corner + step) for step in (0, 1))
    angle = degrees(atan2(next_y - y, next_x - x))
    return (
        f'<g transform="translate({x} {y}) rotate({angle:.1f})">{circle((0, 0), 6.5, ink)}'
        f'<path d="M5 -4L11.5 0L5 4z" fill="{ink}"/></g>'
    )


def _strings(rules: Rules, ink: str) -> Iterator[str]:
    for space, mark in rules.marked.items():
        if mark == "guitar":
            (x, y), (to_x, to_y) = (
                geometry.space_point((space + on) % TRACK) for on in (0, QUARTER)
            )
            yield (
                f'<path d="M{x} {y}Q{(x + to_x) * 0.47:.1f} {(y + to_y) * 0.47:.1f} {to_x} {to_y}" '
                f'fill="none" stroke="{ink}" stroke-width="0.6" stroke-dasharray="0.1 1.6" '
                'stroke-linecap="round"/>'
            )


def _marks(rules: Rules, corners: list[str]) -> Iterator[str]:
    owners = {space_of(at, rules.marks.own_guitar): ink for at, ink in enumerate(corners)}
    for space, mark in rules.marked.items():
        ink, beside = owners[space] if mark == "guitar" else _DARK, geometry.mark_point(space)
        yield circle(geometry.space_point(space), 5.6, ink)
        yield _guitar(beside, ink) if mark == "guitar" else label(beside, GLYPHS[mark], 6, ink)


def _guitar(at: Point, ink: str) -> str:
    return (
        f'<g transform="translate({at[0]} {at[1]}) rotate({70 if abs(at[1]) > 50 else 20})">'
        f"{circle((0, 3.6), 3.6, ink)}{circle((0, -0.4), 2.6, ink)}{circle((0, 1.4), 1.1, '#fff')}"
        f"{band([(0, -8), (0, -1)], _DARK, 0.9)}{band([(0, -9), (0, -7.6)], _DARK, 1.9)}</g>"
    )


def _middle(rules: Rules, accent: str) -> Iterator[str]:
    dome = circle((0, 0), geometry.DOME, "#fff", _DARK)
    yield f'<g stroke-width="0.3" stroke-dasharray="1 1">{dome}</g>'
    yield circle((0, 0), 0.3, _DARK)
    yield label((0, 6), "Trace your own dome here", 2.8, _DARK)
    x, y = geometry.PIPS[3]
    yield f'<rect x="{x - 13.5}" y="{y - 13.5}" width="27" height="27" rx="5" fill="{accent}"/>'
    yield label((0, geometry.SYMBOL[1] - 7), "SYMBOL" if rules.symbols else "", 3, _DARK)
    yield label((0, geometry.BATTERY[1] + 7), "BATTERY", 3, _DARK)
    yield f'<g font-weight="bold">{label((-49, -4), "popdome", 6, accent)}</g>'
    yield label((-49, 3), rules.edition.title, 4.5, accent)
    yield label((-49, 8), "unofficial", 2.5, accent)
