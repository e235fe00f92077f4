"""Keeps the strip showing the view: the newest frame only, and none when nothing changed."""

from collections.abc import Callable

from firmware_host.config.settings import Settings
from firmware_host.daemon.part import Faults, Part
from firmware_host.daemon.runtime import Alarm, Runtime, Worker
from firmware_host.drivers.strip import Strip, Wire
from firmware_host.errors import reason
from firmware_host.show.canvas import Look
from firmware_host.show.frames import DIMMING, Frame, Framer
from firmware_host.show.paint import paint
from firmware_host.table.outputs import View


class Lights:
    def __init__(
        self,
        settings: Settings,
        wire: Wire | None,
        runtime: Runtime,
        faults: Faults,
        when_changed: Callable[[], None],
    ) -> None:
        self.frame: Frame = ()
        self.worker = Worker(runtime, "strip")
        self._faults = faults
        self._when_changed = when_changed
        self._view: View | None = None
        self._queued = False
        self._framer = Framer(settings.lights)
        self._alarm = Alarm(runtime, self._draw)
        self._strip = Part(
            "strip", lambda: Strip(settings, wire), self._resend, runtime, self.worker, faults
        )
        self.configure(settings, "absent", 0)

    def configure(self, settings: Settings, battery: str, now: float) -> None:
        dimming = 1 if settings.battery.feeds == "nothing" else DIMMING.get(battery, 1)
        self._framer.configure(settings.lights, dimming)
        self._look = Look(settings)
        self._battery = battery
        self._draw(now)

    def show(self, view: View, now: float) -> None:
        self._view = view
        self._draw(now)

    def close(self) -> None:
        self._view = None
        self._alarm.cancel()
        self._strip.stop()

    def _draw(self, now: float) -> None:
        if self._view is None:
            return
        try:
            canvas = paint(self._view, now, self._look, self._battery)
        except Exception as error:
            self._faults.failed("show", f"The show could not be drawn: {reason(error)}.")
            return
        frame = self._framer.frame(canvas.lights, now)
        if frame != self.frame:
            self.frame = frame
            if not self._queued:
                self._resend()
            self._when_changed()
        self._alarm.set(min(canvas.changes_at, self._framer.held_until))

    def _resend(self) -> None:
        self._queued = True
        self._strip.use(self._write)

    def _write(self, strip: Strip) -> None:
        # Cleared first, so that a frame made during the write is sent after it.
        self._queued = False
        strip.show(self.frame)
