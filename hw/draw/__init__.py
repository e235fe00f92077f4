"""The drawings in hw/, made from the settings so that they cannot drift from the code."""

from firmware_host.config.settings import Settings
from firmware_host.rules.registry import installed
from hw.draw.board import board
from hw.draw.camera import camera
from hw.draw.pinout import pinout
from hw.draw.speaker import speaker
from hw.draw.wiring import wiring


def drawings(settings: Settings) -> dict[str, str]:
    """Each SVG file, by its path under hw/."""
    names = [edition.name for edition in installed()[0]]
    boards = {f"boards/{name}.svg": board(settings._replace(edition=name)) for name in names}
    return {
        "wiring.svg": wiring(settings),
        "pinout.svg": pinout(settings.pins),
        "speaker.svg": speaker(),
        "camera.svg": camera(),
        **boards,
    }
