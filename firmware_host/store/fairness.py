"""How evenly the dice and the figure have fallen."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from math import erfc, exp, gamma, sqrt
from typing import Any

from firmware_host.errors import MissingEdition
from firmware_host.released import FIGURE, FIGURE_KEY
from firmware_host.rules.pop import NUMBERS
from firmware_host.rules.registry import edition_named
from firmware_host.words import dice as says
from firmware_host.words.language import Language

_ENOUGH = 30  # the test wants five of each face
_UNLIKELY = 0.01


def chance_if_fair(counts: Sequence[int], faces: Sequence[int] = ()) -> float:
    """The chi-square test's p-value. `faces` says how many sides show each; by default one."""
    faces = faces or [1] * len(counts)
    expected = [sum(counts) * sides / sum(faces) for sides in faces]
    half = sum((count - due) ** 2 / due for count, due in zip(counts, expected, strict=True)) / 2
    freedom = len(counts) - 1
    powers = [(freedom - 2 * step) / 2 for step in range(1, freedom // 2 + 1)]
    series = sum(half**power / gamma(power + 1) for power in powers)
    return float((erfc(sqrt(half)) if freedom % 2 else 0) + exp(-half) * series)


def fairness(tallies: Mapping[str, int], language: Language) -> dict[str, Any]:
    dice = {}
    for die in ("electronic", "real"):
        counts = [tallies.get(f"{die} {number}", 0) for number in NUMBERS]
        if any(counts):
            labels = list(map(str, NUMBERS))
            dice[die] = _judged(language, die, counts, [1] * len(counts), labels)
    stances = {
        stance: tallies.get(f"{FIGURE_KEY} {stance}", 0) for stance in ("standing", "fallen")
    }
    pops = sum(stances.values())
    figure = says.figure(language, FIGURE, stances["standing"], pops, _ENOUGH - pops)
    return {
        "dice": dice,
        "symbol_dice": list(_symbol_dice(tallies, language)),
        FIGURE_KEY: stances,
        "figure": figure,
    }


def _symbol_dice(tallies: Mapping[str, int], language: Language) -> Iterator[dict[str, Any]]:
    for kind in sorted(
        {name.rpartition(" +")[0] for name in tallies if name.startswith("symbol ")}
    ):
        with suppress(MissingEdition, ValueError):
            _, die, name = kind.split()
            edition = edition_named(name)
            faces = list(dict.fromkeys(edition.faces))
            counts = [tallies.get(f"{kind} +{face}", 0) for face in faces]
            labels = [
                language.title(edition.symbols[face].title) if face else "–" for face in faces
            ]
            if any(counts) and len(faces) > 1:
                sides = [edition.faces.count(face) for face in faces]
                yield _judged(language, f"{die} symbol", counts, sides, labels)


def _judged(
    language: Language, die: str, counts: list[int], sides: list[int], labels: list[str]
) -> dict[str, Any]:
    p, needed = chance_if_fair(counts, sides), _ENOUGH - sum(counts)
    looks = f"looks {'uneven' if p < _UNLIKELY else 'fair'} (chi-square p = {p:.2f})"
    return {
        "counts": counts,
        "labels": labels,
        "if_fair": [sum(counts) * share / sum(sides) for share in sides],
        "verdict": "has too few pops to judge" if needed > 0 else looks,
        "says": says.die(language, die, needed, p >= _UNLIKELY),
    }
