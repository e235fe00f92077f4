"""From a view to frames, for whatever shows them: the strip, or the page."""

from collections.abc import Callable

from firmware_host.config.settings import Settings
from firmware_host.rules.registry import is_built_in
from firmware_host.show.canvas import Look
from firmware_host.show.frames import DIMMING, Frame, Framer
from firmware_host.show.paint import paint
from firmware_host.table.view import View


class Picture:
    """`plug_in_failed` is given the edition's name and the error, and a plain scene stands in."""

    def __init__(
        self, settings: Settings, plug_in_failed: Callable[[str, BaseException], None]
    ) -> None:
        self._framer = Framer(settings.lights)
        self._plug_in_failed = plug_in_failed
        self._configured: tuple[Settings, str] | None = None

    def draw(self, view: View, settings: Settings, battery: str, now: float) -> tuple[Frame, float]:
        """The frame for this moment, and when the next is due."""
        if self._configured != (settings, battery):
            self._configured, self._look = (settings, battery), Look(settings)
            dimming = 1 if settings.battery.feeds == "nothing" else DIMMING.get(battery, 1)
            self._framer.configure(settings.lights, dimming)
        try:
            canvas = paint(view, now, self._look, battery)
            frame = self._framer.frame(canvas.lights, now)
        except (Exception, SystemExit) as error:
            if is_built_in(view.setup.rules.edition):
                raise
            self._plug_in_failed(view.setup.rules.edition.name, error)
            canvas = paint(view, now, self._look, battery, effects=False)
            frame = self._framer.frame(canvas.lights, now)
        return frame, min(canvas.changes_at, self._framer.held_until)
