"""With real pegs: the moves that somebody has to copy from the lights."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from firmware_host.game.game import Outcome
from firmware_host.rules import Colour, Move, Position
from firmware_host.rules.move import after


class Way(NamedTuple):
    colour: Colour
    origin: int
    target: int


class Copy(NamedTuple):
    position: Position  # once it is copied
    ways: tuple[Way, ...] = ()  # with none, every peg is to be put in its place
    move: Move | None = None


def copies_of(outcome: Outcome) -> Iterator[Copy]:
    """All but a person's own plain moves, which their hand makes as the lights count."""
    if outcome.entry.kind == "undo" and (ways := _ways(outcome.before.board, outcome.after.board)):
        yield Copy(outcome.after.board, ways)
    for before, move in outcome.made:
        own = move.colour is outcome.colour and not outcome.setup.seat(move.colour).level
        if move.moves_a_peg and (move.captures or move.swaps or not own):
            yield Copy(after(before, move), _ways(before, after(before, move)), move)


def _ways(old: Position, new: Position) -> tuple[Way, ...]:
    ways: list[Way] = []
    for colour in old.colours:
        was, now = Counter(old.pegs[colour]), Counter(new.pegs[colour])
        pairs = zip(sorted((was - now).elements()), sorted((now - was).elements()), strict=True)
        ways += [Way(colour, *pair) for pair in pairs]
    return tuple(ways)
