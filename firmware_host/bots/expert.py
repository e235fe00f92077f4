"""The `expert`: expectimax over the next pop, on an evaluation fitted by self-play."""

import json
from collections.abc import Sequence
from functools import cache
from math import exp
from pathlib import Path

from firmware_host.bots.features import features
from firmware_host.bots.sides import allies, rivals
from firmware_host.rules import Colour, Move, Position, Rules, Turn
from firmware_host.rules.board import ALL_IN
from firmware_host.rules.turn import endings

WEIGHTS = Path(__file__).with_name("weights.json")

# Only endings that look nearly as good as the best are searched. The limits count positions, not
# time, so that a slow Pi plays the same moves as a fast laptop.
_SHORTLIST = 3
_CLOSE = 0.06


@cache
def _fitted() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(WEIGHTS.read_text())
    return weights


class Expert:
    def __init__(self, rules: Rules, stands: float, weights: Sequence[float] = ()) -> None:
        self._rules = rules
        self._chances = [(pop, odds) for pop, odds in rules.chances(stands).items() if odds]
        self._weights = weights or _fitted().get(rules.edition.name) or _fitted()["classic"]

    def pick(self, turn: Turn) -> Move:
        colour = turn.legal_moves[0].colour
        racing = [*allies(turn.position, colour), *rivals(turn.position, colour)]
        ranked = self.rank(turn, racing)
        close = [item for item in ranked[:_SHORTLIST] if item[0] > ranked[0][0] - _CLOSE]
        if len({move for _, move, _ in close}) == 1:
            return ranked[0][1]
        return max(close, key=lambda item: self._after_next_pop(item[2], colour, racing))[1]

    def rank(self, turn: Turn, racing: list[Colour]) -> list[tuple[float, Move, Position]]:
        """Each way that the turn can end, with the move that begins it, best first."""
        colour = turn.legal_moves[0].colour
        first_moves = {end: move for move in turn.legal_moves for end in endings(turn.play(move))}
        rated = [(self.odds(end, racing)[colour], move, end) for end, move in first_moves.items()]
        return sorted(rated, key=lambda item: -item[0])

    def odds(self, position: Position, racing: list[Colour]) -> dict[Colour, float]:
        """Each racing colour's chance to be the next one in (with its partner, if paired)."""
        weight = self._weights.__getitem__
        strength = {
            colour: sum(map(weight, features(position, colour, rivals(position, colour))))
            for colour in racing
        }
        shares = {}
        for colour in racing:
            side = allies(position, colour)
            won = all(position.pegs[ally] == ALL_IN for ally in side)
            shares[colour] = exp(50 if won else sum(strength.get(ally, 0) for ally in side))
        total = sum(shares.values())
        return {colour: share / total for colour, share in shares.items()}

    def _after_next_pop(self, position: Position, colour: Colour, racing: list[Colour]) -> float:
        mover = position.turn
        if mover not in racing or position.pegs[colour] == ALL_IN:
            return self.odds(position, racing)[colour]
        assert mover is not None
        expected = 0.0
        for pop, chance in self._chances:
            replies = set(endings(self._rules.turn(position, pop)))
            best = max(
                (odds[mover], -odds[colour])
                for odds in (self.odds(reply, racing) for reply in replies)
            )
            expected -= chance * best[1]
        return expected
