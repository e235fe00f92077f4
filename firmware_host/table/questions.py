"""What the table asks during a game: which move, and what the real die shows."""

from firmware_host.rules import Colour, Move, Pop, Rules
from firmware_host.rules.pop import NUMBERS
from firmware_host.table.choice import Dialogue, Option, Question
from firmware_host.table.words import SYMBOLS, Words

_BACK = Option("back", "go back")
# With the way back that makes 8. A peg can have 13 things to do, and is then offered twice.
_MOST_AT_ONCE = 7


def which_move(moves: tuple[Move, ...], words: Words) -> Dialogue[Move]:
    def option(move: Move) -> Option:
        return Option("move", words.option(move), move, (move,), move.colour)

    name = words.name(moves[0].colour)
    if not any(move.hugs for move in moves):
        move: Move = yield Question(f"{name}, choose a move.", tuple(map(option, moves)))
        return move
    pegs = [*_pegs_to_hug_with(moves), *(option(move) for move in moves if not move.moves_a_peg)]
    been: set[object] = set()
    while True:
        taken = yield Question(f"{name}, choose a peg for Hug Time.", tuple(pegs))
        if not isinstance(taken, Move):
            options = (*map(option, taken), *_way_back(taken, been))
            taken = yield Question(f"{name}, choose what it does.", options)
        if isinstance(taken, Move):
            return taken


def _way_back(taken: object, been: set[object]) -> tuple[Option, ...]:
    """Offered once for each first answer. A child who presses in a steady rhythm would otherwise
    take the same answer and the way back for ever."""
    if taken in been:
        return ()
    been.add(taken)
    return (_BACK,)


def _pegs_to_hug_with(moves: tuple[Move, ...]) -> list[Option]:
    options = []
    for origin in sorted({move.origin for move in moves if move.moves_a_peg}):
        its = tuple(move for move in moves if move.origin == origin)
        for start in range(0, len(its), _MOST_AT_ONCE):
            share = its[start : start + _MOST_AT_ONCE]
            label = f"the peg on {origin}{', with other partners' if start else ''}"
            options.append(Option("peg", label, share, share, its[0].colour))
    return options


def which_pop(rules: Rules, colour: Colour, words: Words) -> Dialogue[Pop]:
    name = words.name(colour)
    numbers = tuple(Option("number", str(number), number, pips=number) for number in NUMBERS)
    been: set[object] = set()
    while True:
        number = yield Question(f"{name}, what does the die show?", numbers)
        faces = dict.fromkeys(rules.edition.symbol_die)
        if not faces:
            return Pop(number)
        symbols = (Option("symbol", SYMBOLS[face], face, pips=number) for face in faces)
        face = yield Question(
            f"{name}, what does the symbol die show?", (*symbols, *_way_back(number, been))
        )
        if face is not None:
            return Pop(number, face)
