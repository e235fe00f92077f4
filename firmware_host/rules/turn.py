"""One pop being played, step by step, until the dome is handed on."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from firmware_host.errors import InputError
from firmware_host.rules.board import ALL_IN, OTHERS
from firmware_host.rules.move import Move, after, make
from firmware_host.rules.position import TRIES, Position
from firmware_host.rules.steps import Step
from firmware_host.text import either, quoted

#: Who pops once the steps are played: the next colour, or the same by right or as another try.
Then = Literal["next", "again", "retry"]


class Turn(NamedTuple):
    """The board so far and the moves open now. With none left, `position` is final."""

    position: Position
    legal_moves: tuple[Move, ...]
    steps_left: tuple[Step, ...]
    then: Then
    is_over: Callable[[Position], bool]

    @property
    def done(self) -> bool:
        return not self.legal_moves

    def __repr__(self) -> str:
        return f"<Turn {self.position} [{' '.join(map(str, self.legal_moves))}]>"

    def play(self, move: Move | str) -> "Turn":
        """The turn after one of its legal moves, given as a `Move` or as text."""
        position, legal_moves, steps, then, is_over = self
        if isinstance(move, str) or move not in legal_moves:
            move = self.find(str(move))
        return proceed(position, steps, then, is_over, move, None)

    def find(self, text: str) -> Move:
        wanted = "".join(text.split()).lower()
        for move in self.legal_moves:
            if str(move).lower() == wanted:
                return move
        advice = f"play {either(self.legal_moves)}" if self.legal_moves else "the pop is played"
        raise InputError(f"{quoted(text)} is not a legal move: {advice}")

    def outcomes(self) -> list[Position]:
        """Every position in which this pop can end, in the order of their notation."""
        return sorted(set(endings(self)), key=str)


def endings(turn: Turn) -> Iterator[Position]:
    if not turn.legal_moves:
        yield turn.position
    for move in turn.legal_moves:
        yield from endings(turn.play(move))


def proceed(
    position: Position,
    steps: tuple[Step, ...],
    then: Then,
    is_over: Callable[[Position], bool],
    move: Move | None,
    pick: Callable[[Turn], Move] | None,
) -> Turn:
    """Make `move`, if there is one, and go on to the next step that has a move.

    That is the turn to return, unless there is a `pick` to answer it. After the last step, the
    dome is handed on.
    """
    while move or steps:
        if move:
            position = after(position, move)
            if position.pegs[move.colour] == ALL_IN:
                if is_over(position):
                    return Turn(position._replace(turn=None, tries=0), (), (), "next", is_over)
                then = "next"
            elif move.earns_pop:
                then = "again"
            elif then == "retry" and move.colour is position.turn and move.moves_a_peg:
                then = "next"
            move = None
        elif not (moves := steps[0](position)):
            steps = steps[1:]
        elif pick is None:
            return make(Turn, (position, moves, steps[1:], then, is_over))
        else:
            steps = steps[1:]
            forced = len(moves) == 1
            move = moves[0] if forced else pick(make(Turn, (position, moves, steps, then, is_over)))
    if then != "again" or position.tries:
        pegs, colour, diamond, paired, tries = position
        assert colour is not None
        tries = (tries + 1) % TRIES if then == "retry" else 0
        if then != "again" and not tries:
            for other in OTHERS[colour]:
                if pegs[other] and pegs[other] != ALL_IN:
                    colour = other
                    break
        position = make(Position, (pegs, colour, diamond, paired, tries))
    return make(Turn, (position, (), (), then, is_over))
