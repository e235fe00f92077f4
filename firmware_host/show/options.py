"""How each option of a choice looks."""

from firmware_host.rules import Colour, Move, Rules
from firmware_host.rules.board import COLOURS, HOME, START, TRACK
from firmware_host.show.canvas import Canvas
from firmware_host.show.palette import AMBER, OFF, SYMBOLS, WHITE, dim
from firmware_host.show.scenes import BLINK, comet
from firmware_host.table.choice import Choice, Option
from firmware_host.table.outputs import View
from firmware_host.table.scenes import hops

_BACKGROUND = 0.45
_RING = 0.35


def paint_choice(canvas: Canvas, view: View, choice: Choice) -> None:
    option = choice.question.options[choice.shown(canvas.now)]
    canvas.expires(choice.next_change(canvas.now))
    if option.sign in ("move", "peg", "number", "symbol", "back", "resume", "undo"):
        canvas.pegs(view.state.board, _BACKGROUND)
    if option.moves:
        _moves(canvas, view, option, canvas.beat(choice.since, BLINK) % 2 == 0)
    elif option.sign in ("back", "undo"):
        comet(canvas, Colour.RED, -canvas.beat(choice.since, 0.08), AMBER, way=-1)
    elif option.sign == "resume":
        comet(canvas, Colour.RED, canvas.beat(choice.since, 0.08), canvas.hues[Colour.GREEN])
    elif option.sign == "symbol":
        canvas.symbol(SYMBOLS[option.value])
        canvas.glow(Colour.RED, range(TRACK), dim(SYMBOLS[option.value], _RING))
    elif option.colour is not None:
        _seat(canvas, option, option.colour)
    elif option.sign != "number":
        _new_game(canvas, option)
    canvas.pips(option.pips, WHITE)


def _moves(canvas: Canvas, view: View, option: Option, lit: bool) -> None:
    """The peg shines, its way glows, and where it would land blinks white."""
    for move in option.moves:
        hue = canvas.hues[move.colour]
        if not move.moves_a_peg:
            canvas.home(move.colour, dim(AMBER, 1 if lit else _BACKGROUND))
        elif option.sign == "peg":
            canvas.place(move.colour, move.origin, WHITE if lit else hue)
            if move.hugs:
                canvas.place(move.colour, move.target, canvas.hues[move.hugs[0]])
        else:
            _move(canvas, view, move, lit)
    if view.hint in option.moves:
        for colour in COLOURS:
            canvas.corner(colour, WHITE)


def _move(canvas: Canvas, view: View, move: Move, lit: bool) -> None:
    colour, hue = move.colour, canvas.hues[move.colour]
    slot = view.state.board.pegs[colour].count(HOME) - 1 if move.origin == HOME else 0
    canvas.place(colour, move.origin, hue, slot)
    if not move.hugs:
        canvas.glow(colour, hops(move), dim(hue, 0.3))
    if lit:
        canvas.place(colour, move.target, SYMBOLS["hug"] if move.hugs else WHITE)


def _seat(canvas: Canvas, option: Option, colour: Colour) -> None:
    hue = canvas.hues[colour]
    canvas.corner(colour, hue)
    canvas.home(colour, {"seat": hue, "computer": WHITE}.get(option.sign, OFF))
    canvas.place(colour, START, hue)


def _new_game(canvas: Canvas, option: Option) -> None:
    paired = option.sign == "sides" and option.value
    for colour in COLOURS:
        canvas.home(colour, canvas.hues[colour % 2 if paired else colour])
    if option.sign == "new":
        canvas.glow(Colour.RED, range(TRACK), dim(WHITE, _RING))
    elif isinstance(option.value, Rules) and option.value.symbols:
        rgb = SYMBOLS[option.value.symbols[-1]]
        canvas.symbol(rgb)
        canvas.glow(Colour.RED, range(TRACK), dim(rgb, _RING))
