"""The steps that editions build a pop from.

A *step* takes a position and lists the moves from which one must be made; with none it is
skipped. Where a count leads is worked out once, so that a step only has to look for other pegs.
"""

from collections.abc import Callable, Container, Mapping

from firmware_host.rules.board import (
    COLOURS,
    F1,
    F4,
    HOME,
    OTHERS,
    PARTNER,
    START,
    TRACK,
    Colour,
    space_of,
    step_of,
)
from firmware_host.rules.move import Kind, Move, Peg, make
from firmware_host.rules.position import Position

Step = Callable[[Position], tuple[Move, ...]]
#: Landing on this step by count sends the peg on to that one, or past the track into FINISH.
Jumps = Mapping[int, tuple[Kind, int]]

_ONE_FROM_THE_END = (TRACK - 1, F1 + 1, F1 + 2, F4)


class _Route:
    """A move as it is made on an empty board, and where other pegs would be in its way."""

    __slots__ = ("landing", "meets", "move", "plain")

    def __init__(self, move: Move) -> None:
        colour = move.colour
        steps = [step for step in (move.via, move.target) if step is not None and step < TRACK]
        self.move = move
        #: The other colours' pegs that it would land on.
        self.meets: tuple[Peg, ...] = tuple(
            (other, step_of(other, space_of(colour, step)))
            for step in steps
            for other in OTHERS[colour]
        )
        #: Where it ends, as each colour counts.
        self.landing = tuple(map({**dict(self.meets), colour: move.target}.get, COLOURS))
        #: The move alone, unless it goes by a guitar or a warp.
        self.plain = (move,) if move.via is None else ()


class Steps:
    """Makes the steps for one set of rules."""

    def __init__(
        self, jumps: Jumps, doubles: Container[int], loose_finish: bool, red_one: bool
    ) -> None:
        self._jumps = jumps
        self._doubles = doubles
        self._loose_finish = loose_finish
        self._red_one = red_one

    def number(self, number: int) -> tuple[Step, ...]:
        """What a plain number does."""
        count = self.count(number, may_enter=True)
        if number != 1 or not self._red_one:
            return (count,)

        def last_peg(position: Position) -> tuple[Move, ...]:
            # No other number gets this peg in, so without the exception a game could never end.
            assert position.turn is not None
            waiting = position.pegs[position.turn] == _ONE_FROM_THE_END
            return count(position) if waiting and not self._loose_finish else ()

        return (last_peg, *self.others_enter())

    def count(self, number: int, may_enter: bool) -> Step:
        """Move one of the player's pegs `number` spaces, or enter one on a 6."""
        # HOME is -1, so its route is the last of each list.
        routes = [
            [self._route(colour, place, number) for place in range(F4 + 1)]
            + [_entry(colour) if may_enter and number == 6 else None]
            for colour in COLOURS
        ]
        loose_finish = self._loose_finish

        def step(position: Position) -> tuple[Move, ...]:
            colour = position.turn
            assert colour is not None
            red, green, yellow, blue = pegs = position.pegs
            mine = pegs[colour]
            my_routes = routes[colour]
            moves: tuple[Move, ...] = ()
            previous = None
            for place in mine:
                route = my_routes[place]
                if route is not previous and route:
                    previous = route
                    r, g, y, b = route.landing
                    # Most moves are a plain count to an empty space, and need no more thought.
                    if route.plain and not (r in red or g in green or y in yellow or b in blue):
                        moves += route.plain
                    elif move := _follow(position, mine, route, loose_finish):
                        moves += (move,)
            return moves

        return step

    def others_enter(self) -> tuple[Step, ...]:
        """Each other colour, clockwise, enters a peg if it can."""
        return tuple(_enter_step(seat) for seat in range(len(COLOURS) - 1))

    def _route(self, colour: Colour, place: int, number: int) -> _Route | None:
        reached = place + number
        if (place >= F1) if self._loose_finish else (reached > F4):
            return None
        kind, target = self._jumps.get(reached, ("count", reached))
        via = reached if reached in self._jumps else None
        if self._loose_finish and target >= F1:
            target = F4
        return _Route(Move(kind, colour, place, target, via, earns_pop=reached in self._doubles))


def _entry(colour: Colour) -> _Route:
    return _Route(Move("enter", colour, HOME, START))


def _enter_step(seat: int) -> Step:
    entries = [_entry(others[seat]) for others in OTHERS]

    def step(position: Position) -> tuple[Move, ...]:
        assert position.turn is not None
        route = entries[position.turn]
        theirs = position.pegs[route.move.colour]
        move = _follow(position, theirs, route, loose_finish=False) if HOME in theirs else None
        return (move,) if move else ()

    return step


def _follow(
    position: Position, mine: tuple[int, ...], route: _Route, loose_finish: bool
) -> Move | None:
    """The route's move among the pegs that are really there, or None if one blocks it."""
    kind, colour, origin, target, via, captures, _, earns_pop = route.move
    if via in mine:
        return None
    while target in mine:
        if not loose_finish or target < F1:
            return None
        target -= 1
    pegs = position.pegs
    for peg in route.meets:
        other, step = peg
        if step in pegs[other]:
            if other is position.diamond or (position.paired and other is PARTNER[colour]):
                return None
            captures += (peg,)
    return make(Move, (kind, colour, origin, target, via, captures, None, earns_pop))
