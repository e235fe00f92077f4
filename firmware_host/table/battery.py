"""From readings of a sagging 3×AAA pack to a steady level."""

from collections import deque
from itertools import pairwise
from typing import NamedTuple

CELLS = 3
#: Not a round number, so that readings cannot fall in step with a repeating flare of the lights.
READ_EVERY = 9.7

# Resting millivolts per cell at 100%, 90% ... 0%, as Meshtastic's firmware has them.
_CURVES = {
    "alkaline": (1580, 1400, 1350, 1300, 1280, 1250, 1230, 1190, 1150, 1100, 1000),
    "nimh": (1400, 1300, 1280, 1270, 1260, 1250, 1240, 1230, 1210, 1150, 1000),
}
_LEVELS = ("absent", "critical", "low", "ok")
_WINDOW = 7
_RECOVERY_VOLTS = 0.12  # how far above a threshold the pack must get to climb back over it


class Charge(NamedTuple):
    volts: float
    percent: int
    level: str


class Gauge:
    def __init__(self, chemistry: str) -> None:
        self.chemistry = chemistry
        self.charge: Charge | None = None
        self._readings: deque[float] = deque(maxlen=_WINDOW)

    @property
    def sure(self) -> bool:
        """A whole minute of readings stands behind the level."""
        return len(self._readings) == _WINDOW

    def read(self, volts: float) -> Charge:
        self._readings.append(volts)
        # Load only ever pulls a pack down, so the high readings are the resting ones. The very
        # highest could be a spike.
        resting = sorted(self._readings)[-2:][0 if len(self._readings) > 2 else -1]
        level = self._level(resting)
        if self.charge and _LEVELS.index(level) > _LEVELS.index(self.charge.level):
            level = max(
                self.charge.level, self._level(resting - _RECOVERY_VOLTS), key=_LEVELS.index
            )
        self.charge = Charge(round(resting, 2), int(self._percent(resting)), level)
        return self.charge

    def _percent(self, volts: float) -> float:
        millivolts = volts * 1000 / CELLS
        for tenth, (upper, lower) in enumerate(pairwise(_CURVES[self.chemistry])):
            if millivolts >= lower:
                return min(100, 90 - 10 * tenth + 10 * (millivolts - lower) / (upper - lower))
        return 0

    def _level(self, volts: float) -> str:
        percent = self._percent(volts)
        if volts < 1:
            return "absent"
        return "critical" if percent < 5 else "low" if percent < 20 else "ok"
