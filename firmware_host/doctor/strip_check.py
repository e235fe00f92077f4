"""Learning a strip's colour order and pixel map by lighting one thing at a time."""

from contextlib import closing
from functools import partial

from firmware_host.config.settings import PIXELS, Settings
from firmware_host.doctor.builder import Builder
from firmware_host.drivers.strip import Pixel, Strip, Wire
from firmware_host.errors import InputError
from firmware_host.text import one_of, whole_number

_LEVEL = 60


def _light(strip: Strip, length: int, pixel: int, rgb: Pixel) -> None:
    strip.show([rgb if index == pixel else (0, 0, 0) for index in range(length)])


def learn_order(settings: Settings, wire: Wire | None, builder: Builder) -> str:
    """Light the first pixel's first, second and third byte in turn, and ask what colour each is."""
    lights = settings.lights
    white = "W" if "W" in lights.order else ""
    plain = lights._replace(order="RGBW" if white else "RGB")
    colours = ("red", "green", "blue", "none")
    order = ""
    with closing(Strip(settings._replace(lights=plain), wire)) as strip:
        for rgb in ((_LEVEL, 0, 0), (0, _LEVEL, 0), (0, 0, _LEVEL)):
            _light(strip, lights.length, 0, rgb)
            question = "  What colour is the first pixel? (red, green, blue or none)"
            colour = builder.ask("colour", question, lambda text: one_of(text, colours, "colour"))
            if colour == "none":
                raise InputError(
                    "check the strip's power and ground, and that data goes in at DIN."
                )
            order += colour[0].upper()
    if sorted(order) != sorted("RGB"):
        raise InputError("it should show each colour once. popdome doctor checks the core clock.")
    builder.say(f"  The order is {order}{white}.")
    return order + white


def learn_map(settings: Settings, wire: Wire | None, builder: Builder) -> list[int]:
    builder.say(
        "  A light now walks along the strip. Type the number printed on the board where it is.\n"
        "  Enter takes the guess; 'none' is a pixel that no hole shows; 'back' undoes an answer."
    )
    length = settings.lights.length
    walked: list[int | None] = []  # for each pixel so far, its light
    with closing(Strip(settings, wire)) as strip:
        while len(walked) - walked.count(None) < PIXELS:
            if len(walked) == length:
                raise InputError(
                    f"only {length} pixels are set. If there are more, raise lights.length."
                )
            _light(strip, length, len(walked), (_LEVEL,) * 3)
            question = f"  Pixel {len(walked)} is at [{_guess(walked)}]:"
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
