"""Powering the Pi off."""

from firmware_host.config.settings import Settings
from firmware_host.daemon.faults import Faults
from firmware_host.daemon.runtime import Runtime, Worker
from firmware_host.errors import reason
from firmware_host.table.events import Cause

_TIMEOUT = 30


def power_off(settings: Settings, runtime: Runtime, faults: Faults) -> None:
    import shlex
    import subprocess

    def run() -> None:
        if command := shlex.split(settings.battery.power_off_command):
            subprocess.run(command, check=True, timeout=_TIMEOUT, stdout=2)

    def done(error: Exception | None) -> None:
        if error:
            faults.warn(Cause.CANNOT_POWER_OFF, reason=reason(error))

    Worker(runtime, "power", waited_for=False).submit(run, done)
