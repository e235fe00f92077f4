"""Learning a strip's colour order and pixel map by lighting one thing at a time."""

from collections.abc import Container
from contextlib import closing
from functools import partial
from itertools import takewhile

from firmware_host.config.settings import MAX_PIXELS, PIXELS, Settings
from firmware_host.doctor.builder import Builder
from firmware_host.drivers.strip import Strip, Wire
from firmware_host.errors import InputError
from firmware_host.text import one_of, whole_number

_LEVEL = 60
_COLOURS = ("red", "green", "blue", "white", "none")
_MOST_HIDDEN = 8  # pixels in a row that no hole shows, unless lights.length has room for more
_LONGEST = 4 * MAX_PIXELS  # bytes


class _Probe:
    """Lights the strip byte by byte, since how many make a pixel is not yet known."""

    def __init__(self, settings: Settings, wire: Wire | None) -> None:
        lights = settings.lights._replace(order="RGB", length=_LONGEST // 3)
        self._strip = Strip(settings._replace(lights=lights), wire)

    def light(self, lit: Container[int], level: int = _LEVEL) -> None:
        data = [level * (byte in lit) for byte in range(_LONGEST)]
        self._strip.show(list(zip(data[::3], data[1::3], data[2::3], strict=True)))

    def close(self) -> None:
        self._strip.close()


def learn_strip(settings: Settings, wire: Wire | None, builder: Builder) -> dict[str, object]:
    """The settings that describe it."""
    with closing(_Probe(settings, wire)) as probe:
        order, hidden = _learn_order(probe, builder)
        places = _learn_map(probe, len(order), hidden, settings.lights.length, builder)
    length = max(settings.lights.length, max(places) + 1)
    return {"lights.order": order, "lights.length": length, "lights.map": places}


def _learn_order(probe: _Probe, builder: Builder) -> tuple[str, int]:
    """The order, and how many pixels come before the first that shows."""

    def colour_of(byte: int) -> str:
        probe.light([byte])
        question = "  One pixel is lit. What colour? (red, green, blue, white, or none if hidden)"
        return builder.ask("colour", question, lambda text: one_of(text, _COLOURS, "colour"))

    first, reach = 0, 4 * (_MOST_HIDDEN + 1)
    while (colour := colour_of(first)) == "none":
        if not first:
            probe.light(range(reach), _LEVEL // 2)
        if first == reach or not (first or builder.confirm("any", "  Is any pixel lit now?")):
            raise InputError("check the strip's power and ground, and that data goes in at DIN.")
        first += 1
    # The fourth byte is this pixel's white, or the next pixel's first colour.
    *colours, fourth = colour, *(colour_of(first + byte) for byte in (1, 2, 3))
    order = "".join(name[0] for name in colours).upper() + "W" * (fourth == "white")
    if sorted(order[:3]) != sorted("RGB"):
        raise InputError("it should show each colour once. popdome doctor checks the core clock.")
    if len(order) == 4 and order not in ("GRBW", "RGBW"):
        raise InputError(f"its order is {order}. With a white LED, popdome knows GRBW and RGBW.")
    if first % len(order):
        raise InputError("the hidden pixel is of another kind than the rest. Use one of theirs.")
    hidden = first // len(order)
    builder.say(f"  The order is {order}." + f" Hidden at the start: {hidden}." * bool(hidden))
    return order, hidden


def _learn_map(probe: _Probe, width: int, hidden: int, length: int, builder: Builder) -> list[int]:
    builder.say(
        "  A light now walks along the strip. Type the number printed on the board where it is.\n"
        "  Enter takes the guess; 'none' is a pixel that no hole shows; 'back' undoes an answer."
    )
    walked: list[int | None] = [None] * hidden  # for each pixel so far, its light
    while (found := len(walked) - walked.count(None)) < PIXELS:
        pixel = len(walked)
        unseen = len(list(takewhile(lambda light: light is None, reversed(walked))))
        if pixel == MAX_PIXELS or (pixel >= length and unseen > _MOST_HIDDEN):
            raise InputError(
                f"the light stops at pixel {pixel - unseen}, with {found} of {PIXELS} places found."
                " Look for a dead pixel or a bad joint there."
            )
        probe.light(range(pixel * width, pixel * width + 3))
        question = f"  Pixel {pixel} is at [{_guess(walked)}]:"
        walked = builder.ask("place", question, partial(_answered, walked))
    return [walked.index(light) for light in range(PIXELS)]


def _guess(walked: list[int | None]) -> int:
    """Carry on the way that the strip has been going."""
    lights = [-2, -1, *(light for light in walked if light is not None)]
    free = [light for light in range(PIXELS) if light not in lights]
    onward = lights[-1] + (1 if lights[-1] > lights[-2] else -1)
    return min(free, key=lambda light: (abs(light - lights[-1]) != 1, light != onward, light))


def _answered(walked: list[int | None], text: str) -> list[int | None]:
    if text == "back":
        return walked[:-1]
    if text == "none":
        return [*walked, None]
    light = whole_number(text, 0, PIXELS - 1, "The number") if text else _guess(walked)
    if light in walked:
        raise InputError(f"{light} was pixel {walked.index(light)}. Look again, or type back.")
    return [*walked, light]
