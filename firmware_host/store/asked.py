"""What the config and the command line asked for when the latest game began.

That tells a wish that is new from one that the family has overruled since, on the page or the menu.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from firmware_host.store.state import write_whole

_FILE = "asked.json"


class Asked(NamedTuple):
    config: str
    command_line: str


def read_asked(state: Path) -> Asked | None:
    with suppress(OSError, ValueError, TypeError):
        return Asked(**json.loads((state / _FILE).read_bytes()))
    return None


def write_asked(state: Path, asked: Asked) -> None:
    if asked != read_asked(state):
        write_whole(state / _FILE, json.dumps(asked._asdict()) + "\n")
