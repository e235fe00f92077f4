"""Feeds a sound card from the mixer, on a thread of its own, for as long as there is sound."""

from collections.abc import Callable

from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.retry import Retried
from firmware_host.daemon.runtime import Worker
from firmware_host.drivers.alsa import Card
from firmware_host.voice import RATE
from firmware_host.voice.mixer import CHUNK, Mixer

_TAIL = 5  # chunks of silence, which push the end of a sound out of the card's buffer


class Speaker:
    def __init__(self, daemon: Daemon) -> None:
        self._mixer = Mixer()
        self._daemon = daemon
        self._fed = False
        self._card = Retried(
            "speaker",
            lambda: Card(daemon.settings.voice.device, RATE),
            self._begin,
            daemon.runtime,
            Worker(daemon.runtime, "speaker", waited_for=False),
            daemon.faults,
        )
        self._card.start()

    @property
    def works(self) -> bool:
        return "speaker" not in self._daemon.faults.current

    def play(self, change: Callable[[Mixer], None]) -> None:
        change(self._mixer)
        if not self._fed and self._card.up:
            self._fed = True
            self._card.use(self._feed)

    def reopen(self) -> None:
        """For another device, or for none."""
        self._card.stop()
        if self._daemon.settings.voice.enabled:
            self._card.start()
        else:
            self._daemon.faults.mended("speaker")

    def close(self) -> None:
        self._hush()
        self._card.stop()

    def _begin(self) -> None:
        self._hush()
        self._card.use(self._feed)

    def _hush(self) -> None:
        self._mixer.say(b"")
        self._mixer.whistle(())

    def _feed(self, card: Card) -> None:
        # Cleared first, so that a sound which comes as this ends is not missed.
        self._fed, quiet = False, 0
        while quiet < _TAIL:
            chunk = self._mixer.chunk()
            quiet = 0 if chunk else quiet + 1
            card.write(chunk or bytes(2 * CHUNK))
