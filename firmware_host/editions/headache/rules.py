"""One pop is one move by exact count. docs/rules.md has the rules, and the rulings."""

from collections.abc import Sequence
from functools import partial

from firmware_host.editions import Script, Steps
from firmware_host.editions.headache.board import RING, STRETCH, Route, is_x, routes
from firmware_host.editions.headache.position import OUT, Cones
from firmware_host.rules import Colour, Move, Pop, Position, Rules
from firmware_host.rules.board import HOME, START
from firmware_host.rules.colour import OTHERS
from firmware_host.rules.edition import Edition, Haven
from firmware_host.rules.marks import Marks

_X = Haven("X", "✕", (190, 0, 255), "x")


class ConeMove(Move):
    """Written `H>0e` or `3b>2c`. No two routes of one pop end on the same space."""

    way: Route = ()
    #: Of what moves, and of what it lands on.
    height = 1
    caught = 0
    puts_out = False

    @property
    def is_counted(self) -> bool:
        return True

    @property
    def route(self) -> Route:
        return self.way

    def __str__(self) -> str:
        ends = (RING.place_text(place, self.colour) for place in (self.origin, self.target))
        return ">".join(ends)

    def after(self, position: Position) -> Position:
        pegs = list(position.pegs)
        mine = list(pegs[self.colour])
        first = mine.index(self.origin)
        del mine[first : first + self.height]
        pegs[self.colour] = tuple(sorted(mine + [self.target] * (self.height + self.caught)))
        for other, step in self.captures:
            pegs[other] = tuple(place for place in pegs[other] if place != step) or OUT
        after = Cones(tuple(pegs), position.turn)
        return after if len(after.left) > 1 else after.handed_to(None)

    def as_far_as(self, place: int) -> Move:
        move = ConeMove(self.kind, self.colour, self.origin, place)
        move.height = self.height
        return move


def legal_moves(number: int, position: Position) -> tuple[Move, ...]:
    colour, pegs = position.turn, position.pegs
    assert colour is not None
    mine = pegs[colour]
    theirs = {
        RING.step_of(colour, RING.space_of(other, step)): (other, step)
        for other in OTHERS[colour]
        for step in pegs[other]
        if step > HOME
    }
    moves = []
    for origin, height in [(HOME, 1)] if HOME in mine else position.stacks(colour):
        for route in routes(max(origin, START), number, height > 1):
            target, victim = route[-1], theirs.get(route[-1])
            if target in mine or (victim and is_x(target)):
                continue
            kind = "enter" if origin == HOME else "count"
            move = ConeMove(kind, colour, origin, target, captures=(victim,) if victim else ())
            move.way, move.height = route, height
            if victim:
                move.caught = pegs[victim[0]].count(victim[1])
                move.puts_out = move.caught == len(pegs[victim[0]])
            moves.append(move)
    return tuple(moves)


def script(_: Steps, pop: Pop) -> Script:
    return Script((partial(legal_moves, pop.number),), pops_again=bool(pop.symbol))


class HeadacheRules(Rules):
    most_options = 8  # a stack has four ends each way, at most

    def __init__(
        self, edition: str | Edition, house: Sequence[str] = (), marks: Marks | None = None
    ) -> None:
        super().__init__(edition, house, marks)
        self.marked = dict.fromkeys(range(0, RING.track, STRETCH), _X)

    def _parse(self, text: str) -> Position:
        return Cones.parse(text)

    def asks_for_the_peg(self, moves: Sequence[Move]) -> bool:
        return len({move.origin for move in moves}) > 1

    def placed(self, finished: Sequence[Colour]) -> Sequence[Colour]:
        return ()

    def ranking(self, position: Position, finished: Sequence[Colour] = ()) -> list[Colour]:
        """By how long they lasted: `finished` is the order in which they went out."""

        def standing(colour: Colour) -> tuple[bool, int, int]:
            went = finished.index(colour) if colour in finished else len(finished)
            return position.pegs[colour] == OUT, -went, -len(position.stacks(colour))

        return sorted(position.colours, key=standing)
