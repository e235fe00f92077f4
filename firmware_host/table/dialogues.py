"""What the table asks during a game: which move, and what the real die shows."""

from collections.abc import Iterable

from firmware_host.rules import Colour, Move, Pop, Rules
from firmware_host.rules.pop import NUMBERS
from firmware_host.table.question import Dialogue, Option, Question, Sign, Topic


def which_move(rules: Rules, moves: tuple[Move, ...]) -> Dialogue[Move]:
    """Where a peg has several things to do, it asks for the peg first."""
    colour = moves[0].colour
    if not rules.asks_for_the_peg(moves):
        move: Move = yield Question(Topic.MOVE, tuple(map(_option, moves)), colour)
        return move
    pegs = (
        *_pegs(moves, rules.most_options),
        *(_option(move) for move in moves if not move.moves_a_peg),
    )
    been: set[object] = set()
    while True:
        taken = yield Question(Topic.PEG, pegs, colour)
        if not isinstance(taken, Move):
            options = (*map(_option, taken), *_way_back(taken, been))
            taken = yield Question(Topic.WHAT_IT_DOES, options, colour)
        if isinstance(taken, Move):
            return taken


def which_pop(colour: Colour, faces: Iterable[str]) -> Dialogue[Pop]:
    """`faces` are what may have come up beside the number."""
    numbers = tuple(Option(Sign.NUMBER, number, pips=number) for number in NUMBERS)
    faces = dict.fromkeys(faces)
    been: set[object] = set()
    while True:
        number = yield Question(Topic.NUMBER, numbers, colour)
        if not faces:
            return Pop(number)
        symbols = (Option(Sign.SYMBOL, face, pips=number) for face in faces)
        face = yield Question(Topic.SYMBOL, (*symbols, *_way_back(number, been)), colour)
        if face is not None:
            return Pop(number, face)


def _option(move: Move) -> Option:
    return Option(Sign.MOVE, move, (move,), move.colour)


def _way_back(taken: object, been: set[object]) -> tuple[Option, ...]:
    """Offered once for each first answer. A child who presses in a steady rhythm would otherwise
    take the same answer and the way back for ever."""
    if taken in been:
        return ()
    been.add(taken)
    return (Option(Sign.BACK),)


def _pegs(moves: tuple[Move, ...], most: int) -> list[Option]:
    options = []
    for origin in sorted({move.origin for move in moves if move.moves_a_peg}):
        its = tuple(move for move in moves if move.origin == origin)
        for start in range(0, len(its), most):
            share = its[start : start + most]
            options.append(
                Option(Sign.SAME_PEG if start else Sign.PEG, share, share, its[0].colour)
            )
    return options
