"""From a view to frames, for whatever shows them: the strip, or the page."""

from collections.abc import Callable

from firmware_host.config.settings import Settings
from firmware_host.rules.registry import is_built_in
from firmware_host.show.canvas import Canvas, Look
from firmware_host.show.frames import DIMMING, Frame, Framer
from firmware_host.show.paint import paint, touched
from firmware_host.table.view import View


class Picture:
    """`plug_in_failed` is given the edition's name and the error, and a plain scene stands in."""

    def __init__(
        self, settings: Settings, plug_in_failed: Callable[[str, BaseException], None]
    ) -> None:
        self._framer = Framer(settings.lights)
        self._plug_in_failed = plug_in_failed
        self._configured: tuple[Settings, str] | None = None
        self._painted: tuple[View, Canvas] | None = None

    def draw(self, view: View, settings: Settings, battery: str, now: float) -> tuple[Frame, float]:
        """The frame for this moment, and when the next is due."""
        if self._configured != (settings, battery):
            self._configured, self._look = (settings, battery), Look(settings)
            self._painted = None
            dimming = 1 if settings.battery.feeds == "nothing" else DIMMING.get(battery, 1)
            self._framer.configure(settings.lights, dimming)
        untouched = view._replace(touched=False)
        if (
            self._painted
            and self._painted[0] == untouched
            and now < self._painted[1].changes_at - 1e-6
        ):
            canvas = self._painted[1]
        else:
            self._painted = untouched, (canvas := self._paint(view, battery, now))
        frame = self._framer.frame(touched(canvas, view), now)
        return frame, min(canvas.changes_at, self._framer.held_until)

    def _paint(self, view: View, battery: str, now: float) -> Canvas:
        edition = view.setup.rules.edition
        if is_built_in(edition):
            return paint(view, now, self._look, battery)
        try:
            canvas = paint(view, now, self._look, battery)
            canvas.lights = [(red, green, blue) for red, green, blue in map(bytes, canvas.lights)]
        except (Exception, SystemExit) as error:
            self._plug_in_failed(edition.name, error)
            return paint(view, now, self._look, battery, effects=False)
        return canvas
