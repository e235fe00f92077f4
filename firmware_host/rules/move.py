"""One move, and what it does to a position."""

from collections.abc import Sequence
from typing import NamedTuple

from firmware_host.rules.board import HOME, TROUBLE
from firmware_host.rules.colour import Colour
from firmware_host.rules.position import Position

Peg = tuple[Colour, int]


class Move(NamedTuple):
    """Written `H>0`, `3>7` or `25>F2`; a swap is `3~green:5`; one with no peg, by its kind."""

    kind: str  # "enter", "count", or one of the edition's
    colour: Colour
    origin: int = HOME
    target: int = HOME
    via: int | None = None  # the marked space that the count reached, and the peg jumped from
    captures: tuple[Peg, ...] = ()
    hugs: Peg | None = None
    earns_pop: bool = False

    @property
    def moves_a_peg(self) -> bool:
        return self.target != HOME

    @property
    def is_counted(self) -> bool:
        """It goes along its route space by space."""
        return self.kind == "count" or self.via is not None

    @property
    def route(self) -> Sequence[int]:
        """The places that the peg is counted along. A loose FINISH may take it further."""
        return range(self.origin + 1, (self.target if self.via is None else self.via) + 1)

    @property
    def swaps(self) -> Peg | None:
        """The peg that this one changes places with."""
        return self.hugs

    @property
    def takes_charm(self) -> bool:
        return self.kind == "diamond"

    def __str__(self) -> str:
        if self.hugs:
            return f"{self.origin}~{self.hugs[0]}:{self.hugs[1]}"
        if self.moves_a_peg:
            return f"{TROUBLE.place_text(self.origin)}>{TROUBLE.place_text(self.target)}"
        return self.kind

    def __repr__(self) -> str:
        return f"<Move {self.colour} {self}>"

    def after(self, position: Position) -> Position:
        """The position once the move is made. The turn is not handed on."""
        if self.target == HOME:
            return position.held_by(self.colour) if self.takes_charm else position
        pegs = list(position.pegs)
        pegs[self.colour] = _shift(pegs[self.colour], self.origin, self.target)
        for other, step in self.captures:
            pegs[other] = _shift(pegs[other], step, HOME)
        if self.hugs:
            other, step = self.hugs
            vacated = TROUBLE.step_of(other, TROUBLE.space_of(self.colour, self.origin))
            pegs[other] = _shift(pegs[other], step, vacated)
        return Position(
            tuple(pegs), position.turn, position.diamond, position.paired, position.tries
        )

    def as_far_as(self, place: int) -> "Move":
        """Cut short, and hitting nobody: for showing it on its way."""
        return self._replace(target=place, captures=())


def _shift(places: tuple[int, ...], origin: int, target: int) -> tuple[int, ...]:
    shifted = list(places)
    shifted[places.index(origin)] = target
    shifted.sort()
    return tuple(shifted)
