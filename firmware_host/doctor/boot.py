"""A Pi's boot configuration, and what the strip needs in it. The installer shares this file."""

import re
from pathlib import Path

SPI_PIN = 10
_CONFIG_FILES = ("boot/firmware/config.txt", "boot/config.txt")


def generation(model: str) -> int:
    """The Pi whose chip this model has: a Zero 2 W is a 3, a Pi 400 a 4."""
    if "Zero 2" in model:
        return 3
    number = re.match(r"Raspberry Pi (?:Compute Module )?([0-9])", model)
    return int(number[1]) if number else 1


def config_file(root: Path) -> Path:
    paths = [root / name for name in _CONFIG_FILES]
    return next((path for path in paths if path.exists()), paths[0])


def steady_clock(model: str) -> str | None:
    """SPI is timed from the core clock, so the strip turns white if that changes speed."""
    return {3: "core_freq=250", 4: "core_freq_min=500"}.get(generation(model))


def strip_needs(model: str) -> list[str]:
    """The lines for pixels on GPIO 10. A Pi 5 drives them through PIO, and needs none."""
    if generation(model) >= 5:
        return []
    return list(filter(None, ("dtparam=spi=on", steady_clock(model))))


def in_force(line: str, config: str, model: str) -> bool:
    """Is this the last word on its setting, among the sections that apply to this model?"""
    filters = {"all", f"pi{generation(model)}"}
    if "Zero" in model:
        filters = {"all", "pi0", "pi0w", "pi02"} if "Zero 2" in model else {"all", "pi0"}
    key, applies, last = line.rpartition("=")[0], True, None
    for written in config.splitlines():
        written = "".join(written.partition("#")[0].split())
        if section := re.fullmatch(r"\[(.*)\]", written):
            applies = section[1].lower() in filters
        elif applies and written.rpartition("=")[0] == key:
            last = written
    return last == line
