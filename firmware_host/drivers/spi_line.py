"""The strip's data line as SPI's MOSI, which needs no root, no compiler and no table of boards.

Adafruit's neopixel_spi spends 8 SPI bits on each of the strip's, so past 165 pixels a frame
outgrows spidev's 4096 bytes, and the pause between two transfers can latch half of it. With 3,
the longest strip that the config allows is one transfer.
"""

import os

from Adafruit_PureIO.spi import SPI

from firmware_host.drivers.machine import SPI_DEVICE
from firmware_host.errors import PopdomeError

_HERTZ = 3 * 800_000
_LATCH = bytes(90)  # 300 µs low; a WS2812B wants 280
# A 0 is high for a third of its time and a 1 for two thirds: in octal, 4 and 6.
_PULSES = [
    int(f"{byte:08b}".replace("0", "4").replace("1", "6"), 8).to_bytes(3) for byte in range(256)
]


class SpiLine:
    def __init__(self) -> None:
        if not os.path.exists(SPI_DEVICE):
            raise PopdomeError(f"SPI is off, so there is no {SPI_DEVICE}; see popdome doctor")
        self._bus = SPI(SPI_DEVICE)

    def send(self, data: bytes) -> None:
        # The latch in front is for a line that rested high.
        pulses = b"".join([_LATCH, *map(_PULSES.__getitem__, data), _LATCH])
        self._bus.writebytes(pulses, max_speed_hz=_HERTZ, bits_per_word=8)

    def close(self) -> None:
        os.close(self._bus.handle)
