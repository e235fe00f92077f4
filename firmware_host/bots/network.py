"""A colour's strength from its features: one hidden layer, in whole numbers."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

WEIGHTS = Path(__file__).with_name("weights")
#: Weights are stored in thousandths.
SCALE = 1000


class Network(NamedTuple):
    output: list[int]  # for each hidden unit
    rows: list[list[int]]  # for each feature, what it adds to each hidden unit

    def strength(self, features: list[int]) -> float:
        """The logarithm of the odds of winning, give or take the same amount for every colour."""
        hidden = map(sum, zip(*map(self.rows.__getitem__, features), strict=True))
        units = zip(hidden, self.output, strict=True)
        return float(sum([level * weight for level, weight in units if level > 0])) / SCALE**2


@cache
def fitted(edition: str) -> Network:
    """An edition that has not been fitted yet is played like classic."""
    path = WEIGHTS / f"{edition}.json"
    output, *rows = json.loads((path if path.exists() else WEIGHTS / "classic.json").read_text())
    return Network(output, rows)
