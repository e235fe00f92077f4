"""Why a pop gave the player no move."""

from firmware_host.rules.board import COLOURS, HOME, on_track
from firmware_host.rules.editions.trolls import DELTA
from firmware_host.rules.pop import R2, Pop
from firmware_host.rules.position import Position
from firmware_host.rules.rulebook import Rules


def obstacle(rules: Rules, position: Position, pop: Pop) -> str:
    """The reason, found by taking obstacles away until a move appears."""
    colour = position.turn
    assert colour is not None
    mine = position.pegs[colour]

    def can_move(changed: Position) -> bool:
        turn = rules.turn(changed, pop)
        if turn.legal_moves and turn.legal_moves[0].kind == "diamond":
            turn = turn.play(turn.legal_moves[0])
        return any(move.colour is colour for move in turn.legal_moves)

    def alone(place: int) -> Position:
        pegs = tuple((place,) if other is colour else () for other in COLOURS)
        return position._replace(pegs=pegs)

    if pop.symbol == DELTA and position.diamond is not colour:
        return "Delta Dawn is in the way"
    if "red-one" in rules.house and pop in (Pop(1), Pop(1, R2)):
        return "a red 1 means staying put"
    unguarded = position._replace(diamond=None)
    if position.diamond is not colour and can_move(unguarded):
        return "Tiny Diamond guards the peg in the way"
    if any(can_move(alone(place)) for place in mine if on_track(place) or place == HOME):
        return "an own peg is in the way"
    if any(map(on_track, mine)):
        return "FINISH needs an exact count"
    return "only a plain 6 leaves HOME" if pop.number == 6 else "it takes a 6 to leave HOME"
