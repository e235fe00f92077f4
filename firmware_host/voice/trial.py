"""One sentence through the speaker, with no daemon."""

from contextlib import closing
from pathlib import Path

from firmware_host.config.settings import Settings
from firmware_host.drivers.alsa import Card
from firmware_host.errors import PopdomeError
from firmware_host.voice import RATE, engines, models
from firmware_host.voice.mixer import Mixer


def try_speaker(text: str, settings: Settings, state: Path | None = None) -> None:
    model = state and models.installed(state, settings.language)
    mixer = Mixer()
    mixer.volume = settings.voice.volume
    mixer.say((engines.piper(model) if model else engines.espeak(settings.language))(text))
    try:
        with closing(Card(settings.voice.device, RATE)) as card:
            card.write(b"".join(iter(mixer.chunk, b"")) + bytes(RATE // 4 * 2))
    except PopdomeError as error:
        raise PopdomeError(
            f"the speaker failed: {error}\n"
            "aplay -L lists the names for voice.device. A running table keeps its card to itself."
        ) from None
