"""The drawings in hw/, made from the settings so that they cannot drift from the code."""

from firmware_host.config.settings import Settings
from firmware_host.rules.editions import EDITIONS
from hw.draw.board import board
from hw.draw.pinout import pinout
from hw.draw.wiring import wiring


def drawings(settings: Settings) -> dict[str, str]:
    """Each SVG file, by its path under hw/."""
    boards = {f"boards/{name}.svg": board(settings._replace(edition=name)) for name in EDITIONS}
    return {"wiring.svg": wiring(settings), "pinout.svg": pinout(settings.pins), **boards}
