"""One pop being played, step by step, until the dome is handed on."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from firmware_host.errors import InputError
from firmware_host.rules.colour import OTHERS
from firmware_host.rules.edition import Step
from firmware_host.rules.move import Move
from firmware_host.rules.position import TRIES, Position
from firmware_host.text import either, quoted

#: Who pops once the steps are played: the next colour, or the same by right or as another try.
Then = Literal["next", "again", "retry"]
IsOver = Callable[[Position], bool]


class Turn(NamedTuple):
    """The board so far and the moves open now. With none left, `position` is final."""

    position: Position
    legal_moves: tuple[Move, ...]
    steps_left: tuple[Step, ...]
    then: Then
    is_over: IsOver

    @property
    def done(self) -> bool:
        return not self.legal_moves

    def __repr__(self) -> str:
        return f"<Turn {self.position} [{' '.join(map(str, self.legal_moves))}]>"

    def play(self, move: Move | str) -> "Turn":
        """The turn after one of its legal moves, given as a `Move` or as text."""
        if isinstance(move, str) or move not in self.legal_moves:
            move = self.find(str(move))
        position, then = _made(self.position, move, self.then, self.is_over)
        steps = () if position.turn is None else self.steps_left
        return proceed(position, steps, then, self.is_over)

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
    is_over: IsOver,
    pick: Callable[[Turn], Move] | None = None,
) -> Turn:
    """The turn at the first of these steps that has a move; or at its end, if `pick` chooses."""
    for played, step in enumerate(steps, 1):
        moves = step(position)
        if not moves:
            continue
        if pick and len(moves) == 1:
            move = moves[0]
        else:
            turn = Turn(position, moves, steps[played:], then, is_over)
            if not pick:
                return turn
            move = pick(turn)
        position, then = _made(position, move, then, is_over)
        if position.turn is None:
            break
    return Turn(_handed_on(position, then), (), (), then, is_over)


def _made(position: Position, move: Move, then: Then, is_over: IsOver) -> tuple[Position, Then]:
    position = move.after(position)
    if position.pegs[move.colour] == position.done:
        return position.handed_to(None) if is_over(position) else position, "next"
    if move.earns_pop:
        return position, "again"
    if then == "retry" and move.colour is position.turn and move.moves_a_peg:
        return position, "next"
    return position, then


def _handed_on(position: Position, then: Then) -> Position:
    colour = position.turn
    if colour is None:
        return position
    if then == "retry" and position.tries + 1 < TRIES:
        return position.handed_to(colour, position.tries + 1)
    if then != "again":
        for other in OTHERS[colour]:
            if position.pegs[other] and position.pegs[other] != position.done:
                return position.handed_to(other)
    return position.handed_to(colour) if position.tries else position
