"""How an edition's things look and sound, as data. `show/` and the page act on it."""

from collections.abc import Callable
from typing import Any, NamedTuple

RGB = tuple[int, int, int]
#: Tunes lie around the note A6, where a small piezo is loudest.
MIDDLE_HZ = 1760


class Note(NamedTuple):
    hertz: int  # 0 is a rest
    seconds: float


Tune = tuple[Note, ...]


def hertz(semitones: float) -> int:
    return round(MIDDLE_HZ * 2 ** (semitones / 12))


def tune(beat: float, *notes: int | tuple[int | None, float]) -> Tune:
    """Notes in semitones from the middle, each one beat long unless given with its length."""
    timed = (note if isinstance(note, tuple) else (note, 1) for note in notes)
    return tuple(
        Note(0 if pitch is None else hertz(pitch), round(beat * beats, 3)) for pitch, beats in timed
    )


class Effect(NamedTuple):
    """A scene in the lights, and its tune. `paint` is given a canvas and the scene."""

    seconds: float = 1.0
    paint: Callable[[Any, Any], None] | None = None
    tune: Tune = ()


class Theme(NamedTuple):
    """The board's colours on the page, and paler on paper, to spare the ink."""

    deck: str = "#b5e6fb"
    deck_edge: str = "#6cc3ee"
    rim: str = "#0d4a97"
    road: str = "#fff6df"
    socket: str = "#16305e"
    paper: str = "#e3f3fd"
    paper_road: str = "#fff6df"
    ink: str = "#1468c4"
    decor: str = '<circle r="5" fill="#fff" opacity="0.25"/>'  # SVG, scattered over the deck
