"""From a painted picture to a frame that is safe to send.

Two limits are kept here, whatever was painted: the current budget, and no more than three flashes
a second on any pixel. The flash limit only holds a pixel darker, so it cannot break the budget.
"""

from collections.abc import Sequence
from math import inf

from firmware_host.config.settings import CHANNEL_MILLIAMPS, DARK_MILLIAMPS, PIXELS, Lights
from firmware_host.rules.effect import RGB
from firmware_host.show.palette import OFF

#: What is sent, in strip order.
Frame = tuple[RGB, ...]

#: How bright the lights look on a weak pack.
DIMMING = {"low": 0.75, "critical": 0.6}
_BETWEEN_FLASHES = 0.34


def milliamps(frame: Sequence[RGB]) -> float:
    return len(frame) * DARK_MILLIAMPS + sum(map(sum, frame)) * CHANNEL_MILLIAMPS / 255


def seen(frame: Frame, lights: Lights) -> list[RGB]:
    """A frame as a screen should show it: in the lights' own order, without gamma or brightness."""
    peak, undo = max(1, round(255 * lights.brightness**lights.gamma)), 1 / lights.gamma

    def channel(value: int) -> int:
        return min(255, round(255 * (value / peak) ** undo))

    pixels = (frame[pixel] for pixel in lights.map)
    return [(channel(red), channel(green), channel(blue)) for red, green, blue in pixels]


def hex_colour(rgb: RGB) -> str:
    return f"#{rgb[0]:02x}{rgb[1]:02x}{rgb[2]:02x}"


class Gamma(dict[RGB, RGB]):
    """Each colour as it is sent, worked out when first needed."""

    def __init__(self, brightness: float, gamma: float) -> None:
        self._brightness = brightness
        self._gamma = gamma

    def __missing__(self, rgb: RGB) -> RGB:
        # However dim, a lit pixel stays lit.
        red, green, blue = (
            max(round(255 * (self._brightness * value / 255) ** self._gamma), 0 < value == max(rgb))
            for value in rgb
        )
        self[rgb] = sent = int(red), int(green), int(blue)
        return sent


class Framer:
    def __init__(self, lights: Lights) -> None:
        self._shown = [OFF] * PIXELS
        self._last_flash = [-inf] * PIXELS
        self._has_dimmed = [True] * PIXELS
        #: When a pixel that is being held back may light.
        self.held_until = inf
        self.configure(lights, 1)

    def configure(self, lights: Lights, dimming: float) -> None:
        self._gamma = Gamma(lights.brightness * dimming, lights.gamma)
        spare = lights.budget_ma - lights.length * DARK_MILLIAMPS
        self._most = spare * 255 // CHANNEL_MILLIAMPS
        lights_at = {pixel: light for light, pixel in enumerate(lights.map)}
        self._order = [lights_at.get(pixel, PIXELS) for pixel in range(lights.length)]

    def frame(self, picture: list[RGB], now: float) -> Frame:
        wanted = list(map(self._gamma.__getitem__, picture))
        total = sum(map(sum, wanted))
        if total > self._most:
            most = self._most
            wanted = [
                (r * most // total, g * most // total, b * most // total) for r, g, b in wanted
            ]
        self.held_until = inf
        for light, (old, new) in enumerate(zip(self._shown, wanted, strict=True)):
            if old != new:
                self._shown[light] = self._calmed(light, old, new, now)
        return tuple(map([*self._shown, OFF].__getitem__, self._order))

    def _calmed(self, light: int, old: RGB, new: RGB, now: float) -> RGB:
        darker = (min(old[0], new[0]), min(old[1], new[1]), min(old[2], new[2]))
        if darker != new and self._has_dimmed[light]:
            allowed_at = self._last_flash[light] + _BETWEEN_FLASHES
            if now < allowed_at:
                self.held_until = min(self.held_until, allowed_at)
                return darker
            self._last_flash[light], self._has_dimmed[light] = now, False
        if darker != old:
            self._has_dimmed[light] = True
        return new
