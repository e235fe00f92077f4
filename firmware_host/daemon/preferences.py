"""The few settings that the page may change, kept beside the games.

Each is stored with the config's value at the time. When someone edits that value in the config,
theirs is the newer word, and the page's no longer applies.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from firmware_host.config.schema import changed, flattened, nested
from firmware_host.config.settings import Settings
from firmware_host.errors import InputError
from firmware_host.store.state import write_whole
from firmware_host.text import one_of

KEYS = {
    "brightness": "lights.brightness",
    "palette": "lights.palette",
    "sound": "sound",
    "hints": "hints",
    "die": "die",
    "pegs": "pegs",
    "pace": "pace",
    "menu_lock": "menu_lock",
    "language": "language",
    "voice": "voice.enabled",
    "volume": "voice.volume",
    "device": "voice.device",
    "says": "voice.says",
}
# ALSA's file and tee devices write files and run commands, so the page may name only a card.
_CARD = re.compile(r"[\w-]{1,40}|(plughw|hw|dmix|default|sysdefault|hdmi):[\w=,-]{1,60}", re.ASCII)


class Preferences:
    def __init__(self, state: Path | None) -> None:
        self._path = state and state / "preferences.json"
        self._chosen: dict[str, list[Any]] = {}
        if self._path:
            with suppress(OSError, ValueError, TypeError, AttributeError):  # then there are none
                stored = json.loads(self._path.read_bytes()).items()
                self._chosen = {
                    key: [was, now] for key, (was, now) in stored if key in KEYS.values()
                }

    def over(self, configured: Settings) -> Settings:
        if not self._chosen:
            return configured
        values = dict(flattened(configured))
        current = {key: now for key, (was, now) in self._chosen.items() if values[key] == was}
        try:
            settings: Settings = changed(configured, nested(current))
        except InputError:
            return configured
        return settings

    def choose(self, wishes: Mapping[str, object], configured: Settings) -> None:
        chosen = {KEYS[one_of(name, KEYS, "setting")]: value for name, value in wishes.items()}
        changed(configured, nested(chosen))
        if not _CARD.fullmatch(str(chosen.get("voice.device", "default"))):
            raise InputError("the device must be a name like default or plughw:1")
        values = dict(flattened(configured))
        self._chosen = self._chosen | {key: [values[key], value] for key, value in chosen.items()}

    def save(self) -> None:
        if self._path:
            write_whole(self._path, json.dumps(self._chosen) + "\n")
