"""Fits the Headache expert's weights to who won, in games of `normal` and then of its own.

example:
  python -m tools.fit_headache 1500
"""

import sys
from random import Random

import numpy as np

from firmware_host.bots import bot
from firmware_host.bots.match import play_out
from firmware_host.editions.headache import bots
from firmware_host.rules import Colour, Rules

RULES = Rules("headache")


def played(levels: tuple[str, str], games: int, rng: Random) -> list[np.ndarray]:
    """For each position, the winner's features less the loser's."""
    players = {
        c: bot(at, RULES, rng) for c, at in zip((Colour.RED, Colour.BLUE), levels, strict=True)
    }
    rows = []
    for _ in range(games):
        opening = RULES.opening(rng.sample(list(players), 2))
        *positions, end = play_out(RULES, opening, players, rng, 0)
        winner, loser = RULES.ranking(end)
        rows += [
            np.subtract(s[winner], s[loser], dtype=float) for s in map(bots.features, positions)
        ]
    return rows


def logistic(rows: np.ndarray) -> np.ndarray:
    weights, ridge = np.zeros(rows.shape[1]), np.eye(rows.shape[1])
    for _ in range(12):  # Newton's method
        doubt = 1 / (1 + np.exp(rows @ weights))
        curve = (rows.T * doubt * (1 - doubt)) @ rows + ridge
        weights += np.linalg.solve(curve, rows.T @ doubt - weights)
    return weights


if __name__ == "__main__":
    rows, rng = [], Random(1)
    for levels in (("normal", "normal"), ("expert", "expert")):
        rows += played(levels, int(sys.argv[1]), rng)
        bots.WEIGHTS = tuple(round(float(weight), 2) for weight in logistic(np.array(rows)))
        print("WEIGHTS =", bots.WEIGHTS, flush=True)
