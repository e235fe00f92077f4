"""Colours as the eye should see them, before gamma."""

RGB = tuple[int, int, int]

OFF: RGB = (0, 0, 0)
WHITE: RGB = (255, 255, 255)
AMBER: RGB = (255, 160, 0)

PALETTES: dict[str, dict[str, RGB]] = {
    "standard": {
        "red": (255, 0, 0),
        "green": (0, 255, 40),
        "yellow": (255, 215, 0),
        "blue": (0, 90, 255),
    },
    # Told apart by brightness and by how much blue they hold, not by red against green.
    "colour-blind": {
        "red": (225, 0, 0),
        "green": (110, 255, 255),
        "yellow": (255, 245, 0),
        "blue": (0, 30, 255),
    },
}

SYMBOLS: dict[str, RGB] = {
    "": OFF,
    "r2": (70, 150, 255),
    "delta": (255, 110, 0),
    "diamond": WHITE,
    "hug": (255, 60, 190),
}
MARKS: dict[str, RGB] = {"warp": (190, 0, 255), "double-trouble": WHITE}
BATTERY: dict[str, RGB] = {"ok": (0, 110, 0), "low": AMBER, "critical": (255, 0, 0), "absent": OFF}


def dim(colour: RGB, level: float) -> RGB:
    # In 32 steps, so that there are few colours for the gamma table to remember.
    steps = round(32 * level)
    return colour[0] * steps // 32, colour[1] * steps // 32, colour[2] * steps // 32


def hue_name(rgb: RGB, hues: dict[str, RGB]) -> str:
    """Which of these hues a light has at any brightness, or "white", "other" or "off"."""
    if rgb == OFF:
        return "off"
    known = {**hues, "white": WHITE}

    def distance(name: str) -> float:
        hue = known[name]
        return sum(abs(a / max(rgb) - b / max(hue)) for a, b in zip(rgb, hue, strict=True))

    name = min(known, key=distance)
    return name if distance(name) < 0.4 else "other"
