"""The least possible program: a mock pin, asyncio, and one write of 73 pixels."""

import asyncio
import os

os.environ["BLINKA_OS_AGNOSTIC"] = os.environ["BLINKA_SKIP_DEPENDENCY_CHECK"] = "1"

import microcontroller
import neopixel
import probe
from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockFactory

neopixel.neopixel_write = lambda pin, buffer: probe.note_lit()
pixels = neopixel.NeoPixel(microcontroller.Pin(10), 73, auto_write=False)
dome = DigitalInputDevice(17, pull_up=True, pin_factory=MockFactory())
loop = asyncio.new_event_loop()
FRAME = [(n, 20, 30) for n in range(73)]


def answer():
    pixels[:] = FRAME
    pixels.show()


def edge():
    seconds = probe.timed(dome.pin.drive_low)
    dome.pin.drive_high()
    return seconds


dome.when_activated = lambda: loop.call_soon_threadsafe(answer)
answer()
loop.call_soon(lambda: probe.ready(edge=edge))
loop.run_forever()
