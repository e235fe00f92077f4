"""The whole picture for one moment."""

from firmware_host.rules.board import COLOURS
from firmware_host.show import layout
from firmware_host.show.canvas import Canvas, Look
from firmware_host.show.options import paint_choice
from firmware_host.show.palette import BATTERY, OFF, SYMBOLS, WHITE, dim
from firmware_host.show.scenes import PAINTERS
from firmware_host.table.outputs import View
from firmware_host.table.scenes import Scene

_OLD_POP = 0.45
_TOUCHED = dim(WHITE, 0.75)
_SPARKLE = 0.4


def paint(view: View, now: float, look: Look, battery: str) -> Canvas:
    canvas = Canvas(look, now)
    if view.phase == "rest":
        return canvas
    scene = next((scene for scene in view.scenes if scene.end > now + 1e-6), None)
    if view.phase not in ("menu", "tell", "tryme") or (scene and scene.kind != "tryme"):
        _pop(canvas, view, fresh=bool(scene or view.state.turn))
    if view.phase not in ("menu", "tryme"):
        _corners(canvas, view, scene)
    if scene:
        canvas.expires(scene.end)
        PAINTERS[scene.kind](canvas, scene)
    elif view.choice:
        paint_choice(canvas, view, view.choice)
    elif view.phase == "tryme":
        for colour in COLOURS:
            canvas.corner(colour, dim(canvas.hues[colour], _OLD_POP))
    else:
        canvas.pegs(view.state.board)
    if view.phase not in ("menu", "tryme"):
        canvas.marks(view.setup.rules)
    if view.touched:
        for pip in range(layout.PIPS, layout.CORNERS):
            canvas.lights[pip] = max(canvas.lights[pip], _TOUCHED)
    blinked_off = battery == "critical" and canvas.beat(0, 1) % 2
    canvas.lights[layout.BATTERY] = OFF if blinked_off else BATTERY[battery]
    return canvas


def _pop(canvas: Canvas, view: View, fresh: bool) -> None:
    if view.pop:
        level = 1 if fresh else _OLD_POP
        canvas.pips(view.pop.number, dim(WHITE, level))
        canvas.symbol(dim(SYMBOLS[view.pop.symbol], level))


def _corners(canvas: Canvas, view: View, scene: Scene | None) -> None:
    """Whose turn it is (or who won), and who holds Tiny Diamond."""
    state = view.state
    colour = scene.colour if scene else state.colour
    if colour is None and state.colour is None:
        colour = view.setup.rules.ranking(state.position, state.finished)[0]
    if colour is not None:
        canvas.corner(colour, canvas.hues[colour])
    holder = (scene.position if scene else state.board).diamond
    if holder is not None and state.colour is not None:
        if canvas.beat(0, _SPARKLE) % 2:
            canvas.corner(holder, WHITE if holder is colour else dim(WHITE, 0.7))
        elif holder is not colour:
            canvas.corner(holder, dim(WHITE, 0.35))
