"""The NeoPixels, through Adafruit's library."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stdout

from firmware_host.config.settings import Settings

Pixel = tuple[int, int, int]
#: Takes the bytes that the library was about to put on the data line.
Wire = Callable[[bytes], None]


class Strip:
    """With a `wire`, the library runs as on a Pi but its bytes go there."""

    def __init__(self, settings: Settings, wire: Wire | None = None) -> None:
        # Blinka reads both at import. Without the first it may stop and offer to run pip.
        os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"
        if wire:
            os.environ["BLINKA_OS_AGNOSTIC"] = "1"
        # On a board that it does not know, Blinka prints warnings, which would spoil --json.
        with nullcontext() if wire else redirect_stdout(sys.stderr):
            import microcontroller
            import neopixel

        lights = settings.lights
        self._pixels = neopixel.NeoPixel(
            microcontroller.Pin(settings.pins.pixels),
            lights.length,
            pixel_order=lights.order,
            auto_write=False,
        )
        if wire:
            self._pixels.pin.popdome_wire = wire
            neopixel.neopixel_write = lambda pin, buffer: pin.popdome_wire(bytes(buffer))
        # Given three equal values, the library would light an RGBW pixel's white LED instead.
        self._white = (0,) if "W" in lights.order else ()
        self._sent: Sequence[Pixel] = [(0, 0, 0)] * lights.length

    def show(self, frame: Sequence[Pixel]) -> None:
        """Blocks for about 5 ms on a Pi."""
        pixels = self._pixels
        for index, (old, new) in enumerate(zip(self._sent, frame, strict=True)):
            if old != new:
                pixels[index] = new + self._white
        self._sent = frame
        pixels.show()

    def close(self) -> None:
        """Darken the strip: pixels keep their last colour for as long as they have power."""
        pixels = self._pixels
        try:
            pixels.deinit()
        finally:
            pixels.pin.deinit()  # not reached inside the library when the last write fails
