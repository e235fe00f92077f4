"""popdome's own chirps and tunes."""

from random import Random
from typing import NamedTuple

#: The buzzer's range, around the note A6. A small piezo is loudest here.
MIDDLE_HZ = 1760
OCTAVES = 2


class Note(NamedTuple):
    hertz: int  # 0 is a rest
    seconds: float


Tune = tuple[Note, ...]


def _hertz(semitones: float) -> int:
    return round(MIDDLE_HZ * 2 ** (semitones / 12))


def _tune(beat: float, *notes: int | tuple[int | None, float]) -> Tune:
    """Notes in semitones from the middle, each one beat long unless given with its length."""
    timed = (note if isinstance(note, tuple) else (note, 1) for note in notes)
    return tuple(
        Note(0 if pitch is None else _hertz(pitch), round(beat * beats, 3))
        for pitch, beats in timed
    )


_TUNES = {
    "capture": _tune(0.06, 7, 5, 2, -1, -5, (None, 1), (-10, 2), (-14, 4)),
    "r2": _tune(0.05, -5, 0, 4, 7, 12, (None, 1), 9, 14, 9, (16, 3)),
    "place": _tune(0.12, -5, -1, 2, (7, 3)),
    "win": _tune(0.13, -9, -5, -2, (3, 2), 0, 2, (5, 2), 2, 3, 7, (10, 2), (None, 1), 7, (15, 5)),
    "ride": _tune(0.09, -12, -5, 0, -2, 3, 0, 5, (7, 3)),
    "warp": _tune(0.04, *range(-12, 13, 3), *range(9, -4, -3)),
    "diamond": _tune(0.07, 12, 7, 14, 9, 16, (None, 1), (12, 2)),
    "hug": _tune(0.16, -7, 0, -3, (2, 2)),
    "delta": _tune(0.14, (-12, 2), -8, -12, (-5, 2)),
    "undo": _tune(0.08, 3, -2, (-7, 2)),
    "battery": _tune(0.25, -5, (None, 1), -10, (None, 1), (-17, 2)),
}


def tune_for(cue: str, rng: Random) -> Tune | None:
    return chatter(rng) if cue == "chatter" else _TUNES.get(cue)


def chatter(rng: Random) -> Tune:
    """A few syllables, each a slide, a warble or a pip."""
    notes = []
    for _ in range(rng.randint(2, 3)):
        pitch, reach = rng.uniform(-9, 7), rng.uniform(3, 7) * rng.choice((-1, 1))
        shape = rng.choice(((0, 0.3, 0.6, 1), (0, 0.5, 0, 0.5), (0, 1)))
        length = round(rng.uniform(0.08, 0.14) / len(shape), 3)
        notes += [Note(_hertz(pitch + reach * part), length) for part in shape]
        notes.append(Note(0, 0.02))
    return tuple(notes[:-1])
