"""Trouble in space. A star doubles the number, and a rocket flies a peg three spaces on."""

from firmware_host.editions import (
    Action,
    Canvas,
    Edition,
    Effect,
    Jump,
    Scene,
    Script,
    Steps,
    Symbol,
    Theme,
    tune,
)
from firmware_host.rules import Marks, Pop

GOLD = (255, 190, 60)
FLAME = (255, 0, 160)


def script(steps: Steps, pop: Pop) -> Script:
    if pop.symbol == "star":
        return Script((steps.count(2 * pop.number),))
    return Script(steps.number(pop.number), pops_again=pop.number == 6)


def rockets(marks: Marks) -> dict[int, int]:
    return {step: step + 3 for step in (1, 8, 15, 22)}


def shooting_star(canvas: Canvas, scene: Scene) -> None:
    canvas.pegs(scene.position)
    canvas.comet(scene.who, canvas.part(scene, canvas.board.track), GOLD)


def lift_off(canvas: Canvas, scene: Scene) -> None:
    assert scene.move is not None
    canvas.pegs(scene.position, 0.5)
    canvas.place(scene.who, scene.move.origin, (0, 0, 0))
    canvas.comet(scene.who, scene.move.target - 3 + canvas.part(scene, 4), FLAME)


STAR = Symbol(
    "star",
    "a shooting star",
    GOLD,
    Effect(1.0, shooting_star, tune(0.06, 16, 12, 9, 4, (0, 3))),
    art='<path d="M0 -6L3.5 4.9L-5.7 -1.9H5.7L-3.5 4.9z" fill="#f0a500"/>',
    asks="{name}, choose a peg to go twice as far.",
)
ROCKET = Jump(
    "rocket",
    rockets,
    glyph="▲",
    colour=FLAME,
    action=Action(
        "fly",
        made="{name} flew by rocket.",
        offered="It flies on by rocket.",
        effect=Effect(0.8, lift_off, tune(0.05, -12, -8, -5, 0, 4, 7, (12, 3))),
    ),
)

EDITION = Edition(
    "example",
    "Space",
    script,
    symbol_die=(None, None, None, None, None, STAR),
    jumps=(ROCKET,),
    built_in=frozenset({"quick-start"}),
    theme=Theme(deck="#14635f", deck_edge="#082a33", rim="#c9a24a", socket="#082a33"),
)
