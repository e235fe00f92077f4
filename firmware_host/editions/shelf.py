"""The editions that come with popdome. Each is a folder here, with an `EDITION`."""

import json
from collections.abc import Callable
from pathlib import Path

BUILT_IN = ("classic", "r2d2", "trolls", "headache")
ALIASES = {"frustration": "classic", "kimble": "classic", "r2-d2": "r2d2"}


def weights_file(name: str) -> Path:
    return Path(__file__).with_name(name) / "weights.json"


def weights_of(name: str) -> Callable[[], list[list[int]]]:
    """They are read when an expert first thinks, on its own thread."""
    return lambda: json.loads(weights_file(name).read_bytes())
