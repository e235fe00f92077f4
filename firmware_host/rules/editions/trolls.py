"""The Trolls edition: a symbol die, guitars to ride, and no pop that earns another."""

from functools import cache

from firmware_host.rules.board import (
    OTHERS,
    QUARTER,
    START,
    TRACK,
    Colour,
    Marks,
    marked_steps,
    space_of,
    step_of,
)
from firmware_host.rules.edition import Edition, Script
from firmware_host.rules.move import Move
from firmware_host.rules.pop import Pop
from firmware_host.rules.position import Position
from firmware_host.rules.steps import Jumps, Step, Steps

DELTA = "delta"
DIAMOND = "diamond"
HUG = "hug"

_TAKE_DIAMOND = [(Move("diamond", colour),) for colour in Colour]


def _script(steps: Steps, pop: Pop) -> Script:
    played: tuple[Step, ...]
    if pop.symbol == DELTA:
        played = (_holder_only(steps.count(pop.number, may_enter=True)), *steps.others_enter())
    elif pop.symbol == DIAMOND:
        played = (_take_diamond, steps.count(pop.number, may_enter=False))
    elif pop.symbol == HUG:
        played = (_hug_or(steps.count(pop.number, may_enter=False)),)
    else:
        played = steps.number(pop.number)
    return Script(played, pops_again=False)


def _holder_only(count: Step) -> Step:
    return lambda position: count(position) if position.diamond is position.turn else ()


def _take_diamond(position: Position) -> tuple[Move, ...]:
    assert position.turn is not None
    return () if position.diamond is position.turn else _TAKE_DIAMOND[position.turn]


def _hug_or(count: Step) -> Step:
    def step(position: Position) -> tuple[Move, ...]:
        colour = position.turn
        assert colour is not None
        pegs = position.pegs
        hugs: list[Move] = []
        for mine in pegs[colour]:
            if START <= mine < TRACK:
                for other, swaps in _swaps(colour, mine):
                    for theirs in pegs[other]:
                        if START <= theirs < TRACK:
                            hugs.append(swaps[theirs])
        if moves := count(position):
            return (*moves, *hugs)
        return (*hugs, Move("pass", colour)) if hugs else ()

    return step


@cache
def _swaps(colour: Colour, mine: int) -> list[tuple[Colour, list[Move]]]:
    """For each other colour, the hug with its peg on each of its steps."""

    def hug(other: Colour, theirs: int) -> Move:
        target = step_of(colour, space_of(other, theirs))
        return Move("hug", colour, mine, target, hugs=(other, theirs))

    return [(other, [hug(other, step) for step in range(TRACK)]) for other in OTHERS[colour]]


def _guitars(marks: Marks) -> Jumps:
    return {
        step: ("ride", TRACK if step == marks.own_guitar else step + QUARTER)
        for step in marked_steps(marks.own_guitar)
    }


TROLLS = Edition(
    "trolls",
    "Trolls",
    _script,
    _guitars,
    symbol_die=("", "", "", DELTA, DIAMOND, HUG),
    built_in=frozenset({"quick-start", "loose-finish", "first-wins"}),
    youngest_starts=True,
    allows_paired=False,
)
