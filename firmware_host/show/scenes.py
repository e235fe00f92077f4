"""How each scene looks. Each painter draws the pegs too, since it may hide or dim some."""

from collections.abc import Callable

from firmware_host.rules import Colour, Move
from firmware_host.rules.board import (
    ALL_IN,
    COLOURS,
    HOME,
    QUARTER,
    START,
    TRACK,
    on_track,
    space_of,
    step_of,
)
from firmware_host.show.canvas import Canvas
from firmware_host.show.palette import AMBER, MARKS, OFF, RGB, SYMBOLS, WHITE, dim
from firmware_host.table.scenes import Scene, hops

BLINK = 0.3  # on for this long, then off: 1.7 flashes a second
_BACKGROUND = 0.55
_TAIL = 4


def comet(canvas: Canvas, colour: Colour, head: float, rgb: RGB, way: int = 1) -> None:
    """Between two spaces, its tail fades smoothly."""
    for behind in range(_TAIL):
        level = 1 - (behind + head % 1) / (_TAIL + 0.5)
        canvas.glow(colour, [(int(head) - way * behind) % TRACK], dim(rgb, level))


def _mover(scene: Scene) -> tuple[Colour, Move]:
    assert scene.move is not None
    return scene.move.colour, scene.move


def _who(scene: Scene) -> Colour:
    return Colour.RED if scene.colour is None else scene.colour


def _blink(canvas: Canvas, scene: Scene) -> bool:
    return canvas.beat(scene.start, BLINK) % 2 == 0


def _part(canvas: Canvas, scene: Scene, parts: int) -> int:
    """Which of so many equal parts of the scene this is."""
    return min(parts - 1, canvas.beat(scene.start, (scene.end - scene.start) / parts))


def _still(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position)


def _welcome(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position)
    head = _part(canvas, scene, QUARTER)
    for colour in scene.position.colours:
        canvas.glow(colour, range(head + 1), dim(canvas.hues[colour], _BACKGROUND))


def _resume(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position, 0.3)
    canvas.pegs(scene.position, only=[_who(scene)])


def _undo(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position)
    comet(canvas, _who(scene), -2 * _part(canvas, scene, TRACK // 2), AMBER, way=-1)


def _tryme(canvas: Canvas, scene: Scene) -> None:
    head = canvas.glide(scene.start, scene.end) * TRACK
    for colour in COLOURS:
        comet(canvas, colour, head, canvas.hues[colour])
        canvas.corner(colour, canvas.hues[colour])
    canvas.symbol(SYMBOLS["r2"])


def _r2(canvas: Canvas, scene: Scene) -> None:
    """Two lights leave the player's START both ways, like his dome turning."""
    canvas.pegs(scene.position)
    head = _part(canvas, scene, TRACK // 2)
    comet(canvas, _who(scene), head, SYMBOLS["r2"])
    comet(canvas, _who(scene), -head, WHITE, way=-1)


def _delta(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position, _BACKGROUND)
    if _blink(canvas, scene):
        for colour in scene.position.colours:
            if colour is not scene.colour:
                canvas.place(colour, START, SYMBOLS["delta"])


def _diamond(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position)
    if _blink(canvas, scene):
        canvas.corner(_who(scene), WHITE)
        for place in filter(on_track, scene.position.pegs[_who(scene)]):
            canvas.place(_who(scene), place, WHITE)


def _nomove(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position)
    canvas.pegs(scene.position, 0.4, only=[_who(scene)])


def _enter(canvas: Canvas, scene: Scene) -> None:
    colour, _ = _mover(scene)
    canvas.pegs(scene.position, _BACKGROUND)
    slot = scene.position.pegs[colour].count(HOME) - 1
    arrived = _part(canvas, scene, 2)
    canvas.place(colour, HOME, OFF if arrived else canvas.hues[colour], slot)
    if arrived:
        canvas.place(colour, START, canvas.hues[colour])


def _hop(canvas: Canvas, scene: Scene) -> None:
    colour, move = _mover(scene)
    canvas.pegs(scene.position, _BACKGROUND)
    canvas.place(colour, move.origin, OFF)
    way = hops(move)
    canvas.place(colour, way[_part(canvas, scene, len(way))], canvas.hues[colour])


def _ride(canvas: Canvas, scene: Scene) -> None:
    colour, move = _mover(scene)
    assert move.via is not None
    canvas.pegs(scene.position, _BACKGROUND)
    canvas.place(colour, move.origin, OFF)
    string = range(move.via, move.target + 1)
    canvas.glow(colour, string, dim(WHITE, 0.35))
    canvas.place(colour, string[_part(canvas, scene, len(string))], canvas.hues[colour])


def _warp(canvas: Canvas, scene: Scene) -> None:
    colour, move = _mover(scene)
    assert move.via is not None
    canvas.pegs(scene.position, _BACKGROUND)
    canvas.place(colour, move.origin, OFF)
    ends = (move.via, move.target)
    here = _part(canvas, scene, 2)
    canvas.place(colour, ends[here], canvas.hues[colour])
    canvas.place(colour, ends[1 - here], MARKS["warp"])


def _hug(canvas: Canvas, scene: Scene) -> None:
    colour, move = _mover(scene)
    assert move.hugs is not None
    canvas.pegs(scene.position, 0.4)
    mine, theirs = canvas.hues[colour], canvas.hues[move.hugs[0]]
    here, there = ((mine, theirs), (SYMBOLS["hug"],) * 2, (theirs, mine))[_part(canvas, scene, 3)]
    canvas.place(colour, move.origin, here)
    canvas.place(colour, move.target, there)


def _capture(canvas: Canvas, scene: Scene) -> None:
    """The peg that was hit runs back the way it came, and its HOME lights up."""
    colour, move = _mover(scene)
    canvas.pegs(scene.position, _BACKGROUND)
    gone = _part(canvas, scene, 12) / 11
    for other, step in move.captures:
        canvas.place(colour, step_of(colour, space_of(other, step)), WHITE)
        comet(canvas, other, round(step * (1 - gone)), canvas.hues[other], way=-1)
        slot = scene.position.pegs[other].count(HOME) - 1
        canvas.place(other, HOME, canvas.hues[other] if gone > 0.7 else OFF, slot)


def _place(canvas: Canvas, scene: Scene) -> None:
    colour = _who(scene)
    canvas.pegs(scene.position)
    canvas.place(colour, ALL_IN[canvas.beat(scene.start, BLINK) % 4], WHITE)


def _win(canvas: Canvas, scene: Scene) -> None:
    colour = _who(scene)
    canvas.pegs(scene.position, only=[colour])
    head = canvas.glide(scene.start, scene.end) * 2 * TRACK
    for corner in COLOURS:
        comet(canvas, corner, head, canvas.hues[colour])
        canvas.corner(corner, canvas.hues[colour])
    canvas.place(colour, ALL_IN[canvas.beat(scene.start, BLINK) % 4], WHITE)


PAINTERS: dict[str, Callable[[Canvas, Scene], None]] = {
    "welcome": _welcome,
    "resume": _resume,
    "undo": _undo,
    "tryme": _tryme,
    "die": _still,
    "r2": _r2,
    "delta": _delta,
    "diamond": _diamond,
    "nomove": _nomove,
    "enter": _enter,
    "hop": _hop,
    "ride": _ride,
    "warp": _warp,
    "hug": _hug,
    "capture": _capture,
    "place": _place,
    "win": _win,
}
