"""One move, and what it does to a position."""

from typing import Literal, NamedTuple

from firmware_host.rules.board import HOME, Colour, place_text, space_of, step_of
from firmware_host.rules.position import Position

Kind = Literal["enter", "count", "ride", "warp", "hug", "diamond", "pass"]
Peg = tuple[Colour, int]

#: Builds a named tuple from all its fields in half the usual time, for the few made at every pop.
make = tuple.__new__


class Move(NamedTuple):
    """Written `H>0`, `3>7` or `25>F2`; a hug is `3~green:5`; also `diamond` and `pass`."""

    kind: Kind
    colour: Colour
    origin: int = HOME
    target: int = HOME
    via: int | None = None  # the guitar or warp space that the count reached
    captures: tuple[Peg, ...] = ()
    hugs: Peg | None = None
    earns_pop: bool = False

    @property
    def moves_a_peg(self) -> bool:
        return self.target != HOME

    def __str__(self) -> str:
        if self.hugs:
            return f"{self.origin}~{self.hugs[0]}:{self.hugs[1]}"
        if self.moves_a_peg:
            return f"{place_text(self.origin)}>{place_text(self.target)}"
        return self.kind

    def __repr__(self) -> str:
        return f"<Move {self.colour} {self}>"


def after(position: Position, move: Move) -> Position:
    """The position once the move is made. The turn is not handed on."""
    kind, colour, origin, target, _, captures, hugs, _ = move
    old, turn, diamond, paired, tries = position
    pegs = list(old)
    if kind == "diamond":
        diamond = colour
    elif kind != "pass":
        pegs[colour] = _shift(pegs[colour], origin, target)
    for other, step in captures:
        pegs[other] = _shift(pegs[other], step, HOME)
    if hugs:
        other, step = hugs
        pegs[other] = _shift(pegs[other], step, step_of(other, space_of(colour, origin)))
    return make(Position, (tuple(pegs), turn, diamond, paired, tries))


def _shift(places: tuple[int, ...], origin: int, target: int) -> tuple[int, ...]:
    shifted = list(places)
    shifted[places.index(origin)] = target
    shifted.sort()
    return tuple(shifted)
