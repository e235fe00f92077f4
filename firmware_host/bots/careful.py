"""The players that look no further than the pop in hand: `normal` and `easy`."""

from collections.abc import Sequence

from firmware_host.bots.sides import allies, rivals
from firmware_host.rules import Colour, Move, Position, Turn
from firmware_host.rules.board import F1, HOME, START, on_track, space_of, step_of
from firmware_host.rules.turn import endings

# What things are worth, in steps. Tuned by play against `random`.
_ENTERED = 30
_SAFE = 16
_DEEPER = 3  # for each space further into FINISH, which leaves room for the next peg
_TIRING = 0.008  # late steps count for less, so that the pegs keep together
_IN_THE_DOORWAY = 4  # a peg on START stops the next from entering
_RIVAL = 2.0
_HIT_CHANCE = 1 / 6


def best_move(turn: Turn) -> Move:
    """Get ahead, send others HOME, and keep out of reach."""
    colour = turn.legal_moves[0].colour
    return max(
        turn.legal_moves,
        key=lambda move: max(_lead(end, colour) for end in endings(turn.play(move))),
    )


def kind_move(turn: Turn) -> Move:
    """Never set another player back while there is any other move; else bring up the rear."""
    colour = turn.legal_moves[0].colour
    others = rivals(turn.position, colour)

    def harm(move: Move) -> float:
        return min(
            sum(
                max(0, _worth(turn.position.pegs[other]) - _worth(end.pegs[other]))
                for other in others
            )
            for end in endings(turn.play(move))
        )

    return min(turn.legal_moves, key=lambda move: (harm(move), move.origin))


def _peg_worth(place: int) -> float:
    steps = min(place, F1)
    inside = _SAFE + _DEEPER * (place - F1) if place >= F1 else 0
    return _ENTERED + steps - _TIRING * steps * steps + inside


def _worth(places: tuple[int, ...]) -> float:
    return sum(_peg_worth(place) for place in places if place != HOME)


def _lead(position: Position, colour: Colour) -> float:
    ours = allies(position, colour)
    theirs = rivals(position, colour)

    def standing(side: Sequence[Colour], hunters: Sequence[Colour], weight: float) -> float:
        each = [weight * _worth(position.pegs[c]) - _at_risk(position, c, hunters) for c in side]
        return sum(each) / max(1, len(side))

    mine = position.pegs[colour]
    doorway = _IN_THE_DOORWAY * (HOME in mine and START in mine)
    return standing(ours, theirs, 1) - standing(theirs, ours, _RIVAL) - doorway


def _at_risk(position: Position, colour: Colour, hunters: Sequence[Colour]) -> float:
    if position.diamond is colour:
        return 0
    risk = 0.0
    for place in filter(on_track, position.pegs[colour]):
        for hunter in hunters:
            step = step_of(hunter, space_of(colour, place))
            threats = sum(
                step == START if theirs == HOME else 0 < step - theirs <= 6
                for theirs in set(position.pegs[hunter])
            )
            risk += threats * _HIT_CHANCE * (place + _ENTERED)
    return risk
