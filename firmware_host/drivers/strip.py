"""The NeoPixels: Adafruit's library makes the bytes, and a data line takes them to the strip."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing

from firmware_host.config.settings import Settings
from firmware_host.drivers.machine import over_spi, pi_model

Pixel = tuple[int, int, int]
#: Takes the bytes that the library was about to put on the data line.
Wire = Callable[[bytes], None]


class Strip:
    """With a `wire`, the bytes go there and not to this Pi's pin."""

    def __init__(self, settings: Settings, wire: Wire | None = None) -> None:
        # Blinka reads both at import. Without the first it may stop and offer to run pip; the
        # second keeps its native back ends out of this process.
        os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = os.environ["BLINKA_OS_AGNOSTIC"] = "1"
        import microcontroller
        import neopixel

        lights = settings.lights
        self._pixels = neopixel.NeoPixel(
            microcontroller.Pin(settings.pins.pixels),
            lights.length,
            pixel_order=lights.order,
            auto_write=False,
        )
        self._open = ExitStack()
        self._pixels.pin.popdome_wire = wire or self._open_line(settings.pins.pixels)
        neopixel.neopixel_write = lambda pin, buffer: pin.popdome_wire(bytes(buffer))
        # Given three equal values, the library would light an RGBW pixel's white LED instead.
        self._white = (0,) if "W" in lights.order else ()
        self._sent: Sequence[Pixel] = [(0, 0, 0)] * lights.length

    def _open_line(self, pin: int) -> Wire:
        if over_spi(pi_model(), pin):
            from firmware_host.drivers.spi_line import SpiLine

            return self._open.enter_context(closing(SpiLine())).send
        from firmware_host.drivers.native_line import NativeLine

        return self._open.enter_context(closing(NativeLine(pin))).send

    def show(self, frame: Sequence[Pixel]) -> None:
        """Blocks while the bytes are on the wire: about 3 ms."""
        pixels = self._pixels
        for index, (old, new) in enumerate(zip(self._sent, frame, strict=True)):
            if old != new:
                pixels[index] = new + self._white
        self._sent = frame
        pixels.show()

    def close(self) -> None:
        """Darken the strip: pixels keep their last colour for as long as they have power."""
        with self._open:
            self._pixels.deinit()
