"""Runs popdome on the real lgpio module, with a stand-in for its C calls to /dev/gpiochip.

Edges go through lgpio's own pipe and thread. The dome is pressed once.
"""

import inspect
import struct
import sys
import threading
import time

import gpiozero.pins.local

from firmware_host.cli.main import main
from firmware_host.drivers import factories

gpiozero.pins.local.get_pi_revision = lambda: 0xC03111
modes, alerts = {}, set()


def stand_in(lgpio):
    def claim(mode):
        def call(handle, flags, *rest):
            gpio = rest[1] if mode == "alert" else rest[0]
            modes[gpio] = flags | (2 if mode == "output" else 0)
            (alerts.add if mode == "alert" else alerts.discard)(gpio)
            return 0

        return call

    calls = {
        "gpiochip_open": lambda chip: 1,
        "gpiochip_close": lambda handle: 0,
        "gpio_claim_input": claim("input"),
        "gpio_claim_output": claim("output"),
        "gpio_claim_alert": claim("alert"),
        "gpio_free": lambda handle, gpio: 0,
        "gpio_get_mode": lambda handle, gpio: modes[gpio],
        "gpio_read": lambda handle, gpio: int(bool(modes[gpio] & lgpio.SET_PULL_UP)),
        "gpio_write": lambda handle, gpio, level: 0,
        "gpio_set_debounce_micros": lambda handle, gpio, micros: -1 if micros else 0,
        # lgpio's documented limits.
        "tx_pwm": lambda handle, gpio, hertz, duty, *_: (
            0 if hertz <= 10_000 and duty <= 100 else -1
        ),
    }
    for name, call in calls.items():
        assert inspect.isbuiltin(getattr(lgpio._lgpio, f"_{name}"))
        setattr(lgpio._lgpio, f"_{name}", call)


def press(pipe):
    while 17 not in alerts:
        time.sleep(0.01)
    time.sleep(0.5)
    now = time.monotonic_ns()
    edges = [(0, 100), (1, 99), (0, 98), (1, 0)]
    with open(pipe, "wb") as reports:
        for level, ago in edges:
            reports.write(struct.pack("QBBBBI", now - ago * 10**6, 0, 17, level, 0, 0))


def factory(real=factories._lgpio_factory):
    try:
        real()
    except Exception:  # there is no chip; lgpio is loaded now, the way popdome loads it
        import lgpio

        stand_in(lgpio)
    pipe = f"/proc/self/fd/{lgpio._notify_thread._file.fileno()}"
    threading.Thread(target=press, args=[pipe], daemon=True).start()
    return real()


factories._lgpio_factory = factory
sys.exit(main())
