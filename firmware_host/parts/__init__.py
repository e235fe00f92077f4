"""What stands beside the table. Each has an `attach`, and one that is off is not imported."""

from collections.abc import Callable
from importlib import import_module

from firmware_host.config.settings import Settings
from firmware_host.daemon.daemon import Part

_WANTED: dict[str, Callable[[Settings], object]] = {
    "lights": lambda _: True,
    "buzzer": lambda settings: settings.pins.buzzer,
    "power": lambda _: True,
    "battery": lambda settings: all(settings.pins.adc),
}


def parts_for(settings: Settings) -> list[Part]:
    names = (name for name, wanted in _WANTED.items() if wanted(settings))
    return [import_module(f"{__name__}.{name}").attach for name in names]
