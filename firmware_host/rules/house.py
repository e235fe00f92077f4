"""The house rules, and the marked spaces that some of them need."""

from firmware_host.errors import InputError
from firmware_host.rules.board import QUARTER, TRACK, Marks, marked_steps
from firmware_host.rules.steps import Jumps

HOUSE_RULES = {
    "quick-start": "One peg begins on START.",
    "three-tries": "Three pops for a 6 while no peg is out.",
    "red-one": "On a 1 you stay and the others enter.",
    "double-trouble": "Landing on a marked space earns a pop.",
    "warp": "A marked space sends the peg across the board.",
    "loose-finish": "FINISH needs no exact count.",
    "first-wins": "The first colour in ends the game.",
}


def warps(marks: Marks) -> Jumps:
    return {step: ("warp", (step + TRACK // 2) % TRACK) for step in marked_steps(marks.warp)}


def check_marks(marks: Marks, in_force: frozenset[str], has_guitars: bool) -> None:
    """Refuse a mark that is off the track or on a START, or two kinds on one space."""
    for name, step in marks._asdict().items():
        if not 0 < step < TRACK or step % QUARTER == 0:
            raise InputError(f"{name} is {step}: use a step from 1 to 27 that is not a START")
    used = {"the guitars": marks.own_guitar} if has_guitars else {}
    for name, step in (("double-trouble", marks.double_trouble), ("warp", marks.warp)):
        if name in in_force:
            for other, other_step in used.items():
                if step in marked_steps(other_step):
                    raise InputError(f"{name} and {other} mark the same spaces: move one of them")
            used[name] = step
