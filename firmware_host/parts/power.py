"""Powers the Pi down once the table has been switched off, and so is saved and dark."""

from contextlib import nullcontext

from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.runtime import Alarm, Worker
from firmware_host.errors import reason
from firmware_host.table.events import Cause, SwitchedOff

_GOODBYE = 1.0
_TIMEOUT = 30


def attach(daemon: Daemon) -> "nullcontext[None]":
    alarm = Alarm(daemon.runtime, lambda _: power_off(daemon))
    daemon.bus.subscribe("power", lambda _: daemon.runtime.soon(alarm.after, _GOODBYE), SwitchedOff)
    return nullcontext()


def power_off(daemon: Daemon) -> None:
    """Mock pins must never switch a real computer off."""
    import shlex
    import subprocess

    def run() -> None:
        if command := shlex.split(daemon.settings.battery.power_off_command):
            subprocess.run(command, check=True, timeout=_TIMEOUT, stdout=2)

    def done(error: Exception | None) -> None:
        if error:
            daemon.faults.warn(Cause.CANNOT_POWER_OFF, reason=reason(error))

    if daemon.hardware.factory != "mock":
        Worker(daemon.runtime, "power", waited_for=False).submit(run, done)
