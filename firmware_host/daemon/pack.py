"""Watches the battery pack, and powers the Pi off before a flat one does."""

from collections.abc import Callable
from itertools import cycle

from firmware_host.config.settings import Settings
from firmware_host.daemon.runtime import Alarm, Runtime, Worker
from firmware_host.daemon.wiring import Wiring
from firmware_host.drivers.devices import Adc
from firmware_host.errors import reason
from firmware_host.table.battery import READING_GAPS, Charge, Gauge

_NOTICE = 3.0  # time for the warning's tune, and for the last save
_COMMAND_TIMEOUT = 30


class Pack:
    """`simulated` readings must never switch a real computer off."""

    def __init__(
        self,
        settings: Settings,
        simulated: bool,
        runtime: Runtime,
        wiring: Wiring,
        tell: Callable[..., None],
        when_read: Callable[[float, Charge], None],
    ) -> None:
        self.settings = settings
        self._simulated = simulated
        self._runtime = runtime
        self._tell = tell
        self._when_read = when_read
        self._gauge = Gauge(settings.battery.chemistry)
        self._gaps = cycle(READING_GAPS)
        self._warned = False
        self._next_reading = Alarm(runtime, lambda _: self._read())
        self._power_off = Alarm(runtime, lambda _: self._run_command())
        self._adc = wiring.part("battery ADC", lambda header: Adc(header, settings), self._read)
        self._adc.start()

    def _read(self) -> None:
        self._adc.use(Adc.volts, self._note)

    def _note(self, at_adc: float) -> None:
        self._next_reading.after(next(self._gaps))
        battery = self.settings.battery
        self._gauge.chemistry = battery.chemistry
        volts = at_adc * battery.divider
        charge = self._gauge.read(volts)
        self._when_read(volts, charge)
        dying = self._gauge.flat and battery.feeds == "everything"
        if dying and not self._warned:
            outcome = "A real table would power off now" if self._simulated else "Powering off"
            message = f"The battery is critical. {outcome}; the game is saved. Fit fresh cells."
            self._tell("warning", message=message)
            if not self._simulated:
                self._power_off.after(_NOTICE)
        self._warned = dying

    def _run_command(self) -> None:
        import shlex
        import subprocess

        def run() -> None:
            if command := shlex.split(self.settings.battery.power_off_command):
                subprocess.run(command, check=True, timeout=_COMMAND_TIMEOUT, stdout=2)

        def done(error: Exception | None) -> None:
            if error:
                self._tell("warning", message=f"Could not power off: {reason(error)}")

        Worker(self._runtime, "power").submit(run, done)
