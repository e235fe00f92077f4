"""Why a pop gave the player no move."""

from enum import Enum, auto

from firmware_host.rules.board import HOME
from firmware_host.rules.colour import COLOURS
from firmware_host.rules.pop import Pop
from firmware_host.rules.position import Position
from firmware_host.rules.rulebook import Rules


class Obstacle(Enum):
    OWN_PEG = auto()
    EXACT_COUNT = auto()
    NOT_A_PLAIN_SIX = auto()
    NOT_A_SIX = auto()


def obstacle(rules: Rules, position: Position, pop: Pop) -> Obstacle | str:
    """Found by taking obstacles away until a move appears. An edition's own is its sentence."""
    colour = position.turn
    assert colour is not None
    mine, board, edition = position.pegs[colour], rules.board, rules.edition

    def can_move(changed: Position) -> bool:
        turn = rules.turn(changed, pop)
        if turn.legal_moves and turn.legal_moves[0].takes_charm:
            turn = turn.play(turn.legal_moves[0])
        return any(move.colour is colour for move in turn.legal_moves)

    def alone(place: int) -> Position:
        pegs = tuple((place,) if other is colour else () for other in COLOURS)
        return position._replace(pegs=pegs)

    charmed = position.holder is colour
    if pop.symbol and rules.symbols[pop.symbol].stops and not charmed:
        return rules.symbols[pop.symbol].stops
    if pop.number in rules.numbers and (edition.figure or not pop.symbol):
        return rules.numbers[pop.number].stops
    if edition.charm and not charmed and can_move(position.held_by(None)):
        return edition.charm.guards
    if any(can_move(alone(place)) for place in mine if board.on_track(place) or place == HOME):
        return Obstacle.OWN_PEG
    if any(map(board.on_track, mine)):
        return Obstacle.EXACT_COUNT
    return Obstacle.NOT_A_PLAIN_SIX if pop.number == 6 else Obstacle.NOT_A_SIX
