"""Plays tunes note by note from timers, so that nothing ever waits for one."""

from collections.abc import Callable
from random import Random

from firmware_host.daemon.runtime import Alarm, Runtime
from firmware_host.daemon.wiring import Wiring
from firmware_host.drivers.devices import Buzzer
from firmware_host.show.tunes import MIDDLE_HZ, OCTAVES, Tune, tune_for


class Sound:
    def __init__(
        self, pin: int, seed: int, runtime: Runtime, wiring: Wiring, tell: Callable[..., None]
    ) -> None:
        self._rng = Random(f"chatter {seed}")
        self._tell = tell
        self._muted = False
        self._rest_of_tune: Tune = ()
        self._alarm = Alarm(runtime, lambda _: self._next_note())
        self._buzzer = wiring.part(
            "buzzer", lambda header: Buzzer(header, pin, MIDDLE_HZ, OCTAVES), self.hush
        )
        self._buzzer.start()

    def mute(self, muted: bool) -> None:
        if muted and not self._muted:
            self.hush()
        self._muted = muted

    def cue(self, name: str) -> None:
        """Start this moment's tune, if it has one, in place of any that is playing."""
        if not self._muted and (tune := tune_for(name, self._rng)):
            self._rest_of_tune = tune
            self._next_note(lambda _: self._tell("sound", name=name, notes=tune))

    def hush(self) -> None:
        self._rest_of_tune = ()
        self._next_note()

    def _next_note(self, when_sounding: Callable[[object], None] | None = None) -> None:
        hertz = 0
        self._alarm.cancel()
        if self._rest_of_tune:
            (hertz, seconds), self._rest_of_tune = self._rest_of_tune[0], self._rest_of_tune[1:]
            self._alarm.after(seconds)
        self._buzzer.use(lambda buzzer: buzzer.sound(hertz), when_sounding)
