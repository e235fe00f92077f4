"""systemd's notification protocol: one datagram for each message."""

import os
import socket
from contextlib import suppress

from firmware_host.daemon.runtime import Alarm, Runtime


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


def feed_watchdog(runtime: Runtime) -> None:
    """From the loop itself, so that the pings stop when it hangs."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
    if not (ours and microseconds.isdecimal() and int(microseconds)):
        return

    def ping(_: float) -> None:
        notify("WATCHDOG=1")
        alarm.after(int(microseconds) / 1e6 / 3)

    alarm = Alarm(runtime, ping)
    alarm.after(0)
