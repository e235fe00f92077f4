"""The terminal's picture of the table, 80 by 24, coloured by the bytes sent to the strip."""

from collections.abc import Sequence
from itertools import pairwise
from textwrap import wrap
from typing import NamedTuple

from firmware_host.config.settings import Settings
from firmware_host.rules.board import turned
from firmware_host.rules.effect import RGB
from firmware_host.show.frames import DIMMING, Frame, seen
from firmware_host.show.layout import LAYOUT
from firmware_host.show.palette import OFF, dim, hue_name, hues_of
from firmware_host.table.events import Charge
from firmware_host.table.view import View
from firmware_host.words.words import Words

WIDTH, HEIGHT = 80, 24
KEYS = "space pop/choose   n next   o ok   m menu/hold   s switch   b battery   q quit"

_BOARD_WIDTH, _BOARD_HEIGHT = 49, 23
_PANEL = WIDTH - _BOARD_WIDTH - 2
_GREY: RGB = (120, 126, 140)
_ROAD: RGB = (185, 165, 120)

# The top left corner's share, in cells of two columns by one row from the middle.
_TRACK = ((-5, -9), (-3, -10), (-1, -10), (1, -10), (3, -10), (5, -9), (7, -7))
_FINISH = ((-6, -6), (-5, -5), (-4, -4), (-3, -3))
_HOME = ((-10, -10), (-8, -10), (-10, -9), (-8, -9))
_PIPS = ((-1, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (1, 1))


class Cell(NamedTuple):
    text: str = " "
    ink: RGB | None = None
    paper: RGB | None = None


Row = list[Cell]


def _cells() -> list[tuple[float, float]]:
    corners = range(4)
    mirrors = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    return [
        *(turned(point, corner) for corner in corners for point in _TRACK),
        *(turned(point, corner) for corner in corners for point in _FINISH),
        *((x * across, y * down) for across, down in mirrors for x, y in _HOME),
        *_PIPS,
        *((-10 * across, -7 * down) for across, down in mirrors),
        (0, -5),
        (0, 5),
    ]


def board(frame: Frame, view: View, settings: Settings, battery: str = "ok") -> list[Row]:
    rows = [[Cell()] * _BOARD_WIDTH for _ in range(_BOARD_HEIGHT)]

    def put(x: float, y: float, text: str, ink: RGB | None, paper: RGB | None = None) -> None:
        left = int(2 * x) + _BOARD_WIDTH // 2 - len(text) // 2
        rows[int(y) + _BOARD_HEIGHT // 2][left : left + len(text)] = [
            Cell(char, ink, paper) for char in text
        ]

    for reach, width in ((11, _BOARD_WIDTH), (2, 11)):
        for row in range(-reach, reach + 1):
            sides = "╭─╮" if row == -reach else "╰─╯" if row == reach else "│ │"
            put(0, row, sides[0] + sides[1] * (width - 2) + sides[2], _GREY)
    cells = _cells()
    for (x, y), (to_x, to_y) in pairwise([*cells[: len(LAYOUT.track)], cells[0]]):
        across, down = to_x - x, to_y - y
        if abs(down) < 2:
            put((x + to_x) / 2, min(y, to_y, key=abs), "═", _ROAD)
        else:
            joint = "║" if not across else "╲" if across * down > 0 else "╱"
            put((x + to_x) / 2, (y + to_y) / 2, joint, _ROAD)
    put(0, -6, "symbol" if view.setup.rules.symbols else "", _GREY)
    put(0, 6, "battery", _GREY)
    hues = hues_of(settings)
    dimming = 1 if settings.battery.feeds == "nothing" else DIMMING.get(battery, 1)
    lit = seen(frame, settings.lights._replace(brightness=settings.lights.brightness * dimming))
    for light, ((x, y), rgb) in enumerate(zip(cells, lit, strict=True)):
        if light in LAYOUT.pips:
            put(x, y, "●" if rgb != OFF else " ", rgb)
            continue
        owner = _owner(light)
        plain = _ROAD if light in LAYOUT.track else _GREY
        rim = plain if owner is None else dim(hues[settings.board.corners[owner]], 0.9)
        is_start = light in LAYOUT.track and owner is not None
        hole = "< >" if light >= LAYOUT.lamps[0] else "[ ]" if is_start else "( )"
        marking = view.setup.rules.marked.get(light)
        mark = marking and (marking.letter or marking.glyph[:1])
        if max(rgb) < 95:  # dark, or no more than a glow
            put(x, y, hole, rim)
            put(x, y, mark or ("·" if rgb != OFF else " "), rgb if rgb != OFF else _GREY)
        else:
            ink = OFF if 2 * rgb[0] + 5 * rgb[1] + rgb[2] > 900 else (255, 255, 255)
            put(x, y, hole, rgb, rgb)
            put(x, y, _letter(rgb, hues) if light < LAYOUT.symbol else "*", ink, rgb)
    return rows


def _owner(light: int) -> int | None:
    """The corner that a light belongs to."""
    for corner, lamp in enumerate(LAYOUT.lamps):
        start = LAYOUT.light_of(corner, 0)
        if light in (start, lamp, *LAYOUT.finishes[corner], *LAYOUT.homes[corner]):
            return corner
    return None


def _letter(rgb: RGB, hues: dict[str, RGB]) -> str:
    """A light's colour as a letter, small when dim, so that the board reads without colour."""
    name = hue_name(rgb, hues)
    if name not in hues:
        return "*"
    return name[0].upper() if max(rgb) > 170 else name[0]


def panel(
    view: View,
    words: Words,
    now: float,
    standing: bool,
    charge: Charge | None,
    notices: Sequence[str],
) -> list[str]:
    edition, names = view.setup.rules.edition, words.names(view.setup)
    lines = [f"popdome · {edition.title} Trouble", ""]
    if edition.figure:
        lines += edition.figure.sketches[standing]
    elif view.pop and view.pop.symbol:
        lines.append(f"* {names.symbol(view.pop.symbol)}")
    lines += ["", *wrap(words.text(view.happened), _PANEL), "", *wrap(words.todo(view), _PANEL)]
    if cycle := view.cycle:
        option = cycle.option(now)
        place = f"{cycle.shown(now) + 1}/{len(cycle.question.options)}"
        hint = " ★" if view.hint in option.moves else ""
        lines += wrap(f"> {place} {words.option(view.setup, view.state, option)}{hint}", _PANEL)
    battery = f"{charge.percent}% {charge.level}" if charge else "none"
    foot = [line for notice in notices for line in wrap(notice, _PANEL)[:3]]
    foot.append(f"{view.switch.upper()} · battery {battery}")
    # When there is too much to say, the picture of the figure goes first.
    lines = lines[-(_BOARD_HEIGHT - len(foot)) :]
    return [*lines, *[""] * (_BOARD_HEIGHT - len(lines) - len(foot)), *foot]


def ansi(row: Row, colours: int) -> str:
    """`colours` is 0, 256 or more."""
    if not colours:
        return "".join(cell.text for cell in row)
    text, style = "", None
    for cell in row:
        if cell[1:] != style:
            style = cell[1:]
            layers = ((38, cell.ink), (48, cell.paper))
            text += f"\x1b[0{''.join(_code(layer, rgb, colours) for layer, rgb in layers if rgb)}m"
        text += cell.text
    return text + "\x1b[0m"


def _code(layer: int, rgb: RGB, colours: int) -> str:
    if colours > 256:
        return f";{layer};2;{rgb[0]};{rgb[1]};{rgb[2]}"
    red, green, blue = (0 if value < 48 else max(1, (value - 35) // 40) for value in rgb)
    return f";{layer};5;{16 + 36 * red + 6 * green + blue}"
