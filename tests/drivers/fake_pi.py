"""Sends one frame down Blinka's own Raspberry Pi code, to stand-ins for the native modules.

Arguments: the board's revision code, and the pixel order. Prints what reached the native module.
"""

import json
import sys
from pathlib import Path
from unittest.mock import MagicMock

from adafruit_platformdetect import Detector

from firmware_host.config.load import parse_settings
from firmware_host.drivers.strip import Strip

revision, order = sys.argv[1:]
Detector.get_cpuinfo_field = lambda self, field: {"Hardware": "BCM2835", "Revision": revision}.get(
    field
)
gpiod = sys.modules["gpiod"] = MagicMock(__version__="2.5.0")
sys.modules["gpiod.line"] = gpiod.line
gpiod.Chip().get_info.return_value = MagicMock(label="pinctrl-bcm2835", num_lines=54)
ws281x = sys.modules["_rpi_ws281x"] = MagicMock(WS2811_SUCCESS=0)
pio = sys.modules["adafruit_raspberry_pi5_neopixel_write"] = MagicMock()
ws281x.ws2811_init.return_value = ws281x.ws2811_render.return_value = 0
for name in ("gpionum", "strip_type"):
    setter = getattr(ws281x, f"ws2811_channel_t_{name}_set")
    getattr(ws281x, f"ws2811_channel_t_{name}_get").side_effect = lambda _, s=setter: s.call_args[
        0
    ][1]

from adafruit_blinka.microcontroller.generic_linux import raspberry_pi_pin  # noqa: E402

raspberry_pi_pin._chip_paths = lambda: [Path("/dev/gpiochip0")]
writes = []
pio.neopixel_write.side_effect = lambda pin, data: writes.append(["pio", pin._pin.id, list(data)])


def rendered(_):
    words = [call[0][2] for call in ws281x.ws2811_led_set.call_args_list[-73:]]
    # The fourth byte of an RGBW pixel is the word's highest.
    data = [word >> shift & 255 for word in words for shift in (16, 8, 0, 24)[: len(order)]]
    writes.append(["ws281x", ws281x.ws2811_channel_t_gpionum_set.call_args[0][1], data])
    return 0


ws281x.ws2811_render.side_effect = rendered
strip = Strip(parse_settings(f'lights.order = "{order}"', ""))
strip.show([(1, 2, 3), (9, 9, 9)] + [(0, 0, 0)] * 71)
strip.close()
print(json.dumps(writes))
