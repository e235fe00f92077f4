"""Fit the expert's evaluation by self-play, and write firmware_host/bots/weights.json.

    python -m tools.fit [EDITION ...]

Each round plays games with the weights so far (the first with `normal`), labels every position
with a TD(lambda) blend of the later estimates and the result, and fits a softmax to the labels.
"""

import json
import sys
from random import Random

import numpy as np

from firmware_host.bots import Bot, careful
from firmware_host.bots.expert import WEIGHTS, Expert
from firmware_host.bots.features import COUNT, features
from firmware_host.bots.match import play_out
from firmware_host.bots.sides import rivals
from firmware_host.rules import Move, Rules, Turn
from firmware_host.rules.board import COLOURS
from firmware_host.rules.editions import EDITIONS

ROUNDS = (3000, 3000, 3000, 4000, 6000, 12000)
LAMBDA = 0.9
EXPLORE = 0.05
STANDS = 0.25
RIDGE = 3.0


def player(rules: Rules, weights: np.ndarray | None, rng: Random) -> Bot:
    expert = None if weights is None else Expert(rules, STANDS, weights.tolist())

    def pick(turn: Turn) -> Move:
        if rng.random() < EXPLORE:
            return rng.choice(turn.legal_moves)
        if expert is None:
            return careful.best_move(turn)
        return expert.rank(turn, list(turn.position.colours))[0][1]

    return pick


def self_play(
    rules: Rules, weights: np.ndarray | None, games: int, rng: Random
) -> tuple[np.ndarray, np.ndarray]:
    """For pairs of colours: the difference of their features, and the first one's chance."""
    bots = dict.fromkeys(COLOURS, player(rules, weights, rng))
    rows, labels = [], []
    for _ in range(games):
        colours = rng.sample(COLOURS, rng.choice((2, 2, 2, 2, 2, 2, 3, 4)))
        *positions, end = play_out(rules, rules.opening(colours), bots, rng, STANDS)
        counts = np.zeros((len(positions), len(colours), COUNT), np.int8)
        for row, position in zip(counts, positions, strict=True):
            for cell, colour in zip(row, colours, strict=True):
                found = features(position, colour, rivals(position, colour))
                cell += np.bincount(found, minlength=COUNT).astype(np.int8)
        odds = np.array([colour in end.finished for colour in colours], float)
        estimates = None if weights is None else np.exp(counts @ weights)
        for index in reversed(range(len(positions))):
            if rng.random() < 0.4 and odds[0] + odds[1] > 0.3:
                rows.append(counts[index, 0] - counts[index, 1])
                labels.append(odds[0] / (odds[0] + odds[1]))
            if estimates is not None:
                odds = LAMBDA * odds + (1 - LAMBDA) * estimates[index] / estimates[index].sum()
    return np.array(rows), np.array(labels)


def regress(rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Ridge logistic regression by Newton's method."""
    weights = np.zeros(COUNT)
    for _ in range(7):
        slope, curve = RIDGE * weights, RIDGE * np.eye(COUNT)
        for start in range(0, len(rows), 50_000):
            x = rows[start : start + 50_000].astype(float)
            guess = 1 / (1 + np.exp(-x @ weights))
            slope += x.T @ (guess - labels[start : start + 50_000])
            curve += x.T @ (x * (guess * (1 - guess))[:, None])
        weights -= np.linalg.solve(curve, slope)
    return weights


def main() -> None:
    for edition in sys.argv[1:] or EDITIONS:
        rules, rng, weights = Rules(edition, ["first-wins"]), Random(edition), None
        for games in ROUNDS:
            weights = regress(*self_play(rules, weights, games, rng))
            print(f"{edition}: fitted to {games} games", flush=True)
        fitted = json.loads(WEIGHTS.read_text()) if WEIGHTS.exists() else {}
        fitted[edition] = [round(weight, 3) for weight in weights]
        lines = [f'"{name}": {json.dumps(fitted[name])}' for name in sorted(fitted)]
        WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
