"""How evenly the dice and the figure have fallen."""

from collections.abc import Mapping, Sequence
from math import erfc, exp, pi, sqrt
from typing import Any

from firmware_host.released import FIGURE, FIGURE_KEY
from firmware_host.rules.pop import NUMBERS

_ENOUGH = 30  # the test wants five of each face
_UNLIKELY = 0.01


def chance_if_fair(counts: Sequence[int]) -> float:
    """The chi-square test's p-value for six faces."""
    expected = sum(counts) / len(counts)
    chi = sum((count - expected) ** 2 / expected for count in counts)
    return erfc(sqrt(chi / 2)) + sqrt(2 * chi / pi) * exp(-chi / 2) * (1 + chi / 3)


def fairness(tallies: Mapping[str, int]) -> dict[str, Any]:
    dice = {}
    for die in ("electronic", "real"):
        counts = [tallies.get(f"{die} {number}", 0) for number in NUMBERS]
        if sum(counts) >= _ENOUGH:
            p = chance_if_fair(counts)
            verdict = "looks uneven" if p < _UNLIKELY else "looks fair"
            dice[die] = {"counts": counts, "verdict": f"{verdict} (chi-square p = {p:.2f})"}
        elif any(counts):
            dice[die] = {"counts": counts, "verdict": "has too few pops to judge"}
    stances = {
        stance: tallies.get(f"{FIGURE_KEY} {stance}", 0) for stance in ("standing", "fallen")
    }
    return {"dice": dice, FIGURE_KEY: stances, "figure": {"name": FIGURE, **stances}}
