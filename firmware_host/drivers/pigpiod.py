"""The header of a Pi that runs pigpiod, here or across the network."""

import io
import os
import socket
from collections.abc import Callable
from contextlib import redirect_stdout, suppress

from gpiozero.pins.pigpio import PiGPIOFactory

from firmware_host.config.settings import Pins
from firmware_host.drivers.header import Header
from firmware_host.errors import PopdomeError, reason

_TIMEOUT = 2.0


class RemoteHeader(Header):
    def __init__(self, pins: Pins, clock: Callable[[], float]) -> None:
        host = os.environ.get("PIGPIO_ADDR") or pins.pigpio_host
        port = int(os.environ.get("PIGPIO_PORT") or pins.pigpio_port)
        try:
            # pigpio waits for ever, raises nothing and prints a banner. This gets the real reason.
            socket.create_connection((host, port), _TIMEOUT).close()
            with redirect_stdout(io.StringIO()):
                factory = PiGPIOFactory(host, port)
        except OSError as error:
            raise PopdomeError(f"no pigpiod at {host}:{port}: {reason(error)}") from None
        self._connection = factory.connection
        self._connection.sl.s.settimeout(_TIMEOUT)
        super().__init__(factory, clock, own_ticks=True)

    def check(self) -> None:
        try:
            super().check()
        except Exception as error:
            self._hang_up()
            raise PopdomeError("pigpiod has stopped answering") from error

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._hang_up()

    def _hang_up(self) -> None:
        # pigpio's reading thread spins on a dead socket until stopped. The first stop may fail
        # half way, on saying goodbye; the second then closes what is left.
        for _ in range(2):
            with suppress(OSError):
                self._connection.stop()
