"""With real pegs: the moves that somebody has to copy from the lights."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from firmware_host.game.game import Outcome
from firmware_host.rules import Colour, Move, Position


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
    old, new = outcome.before.board, outcome.after.board
    if outcome.entry.kind == "undo" and old.pegs != new.pegs:
        yield Copy(new, _ways(old, new))
    for before, move in outcome.made:
        own = move.colour is outcome.colour and not outcome.setup.seat(move.colour).level
        after = move.after(before)
        ways = _ways(before, after) or (Way(move.colour, move.origin, move.target),)
        if move.moves_a_peg and (len(ways) > 1 or not own):
            yield Copy(after, ways, move)


def _ways(old: Position, new: Position) -> tuple[Way, ...]:
    """None, if a piece has gone under another or come out from there."""
    ways: list[Way] = []
    for colour in old.colours:
        was, now = Counter(old.stacks(colour)), Counter(new.stacks(colour))
        if was.total() != now.total():
            return ()
        pairs = zip(sorted((was - now).elements()), sorted((now - was).elements()), strict=True)
        ways += [Way(colour, origin, target) for (origin, _), (target, _) in pairs]
    return tuple(ways)
