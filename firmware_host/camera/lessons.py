"""The lessons on disk: crops of the dome, a folder for each face, and the models made from them."""

import io
import json
import shutil
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from firmware_host.camera import scene
from firmware_host.camera.learning import LEAST, learn
from firmware_host.camera.model import Model
from firmware_host.camera.pictures import Picture, Window, jpeg, load, np
from firmware_host.errors import InputError

#: For each face; the newest are kept.
MOST = 12


class Lessons:
    """A subject is "number", "symbol" or "stance"."""

    def __init__(self, state: Path) -> None:
        self._folder = state / "camera"
        self._models: dict[str, tuple[object, Model | None]] = {}

    @property
    def window(self) -> Window | None:
        with suppress(OSError, ValueError, TypeError):
            window = Window(*map(int, json.loads((self._folder / "window.json").read_bytes())))
            return (
                window if min(window.right - window.left, window.bottom - window.top) > 0 else None
            )
        return None

    def begin_again(self, window: Window) -> None:
        """For another camera, or one that points elsewhere."""
        shutil.rmtree(self._folder, ignore_errors=True)
        _write(self._folder / "window.json", json.dumps(window).encode())

    def add(self, subject: str, face: str, name: str, crop: Picture) -> None:
        _write(self._folder / subject / face / f"{name}.jpg", jpeg(crop))
        for oldest in self._files(subject, face)[:-MOST]:
            oldest.unlink()

    def remove(self, name: str) -> None:
        for path in self._folder.glob(f"*/*/{name}.jpg"):
            path.unlink()

    def clear(self, subject: str) -> None:
        shutil.rmtree(self._folder / subject, ignore_errors=True)

    def next_name(self) -> str:
        """A Pi has no clock, so they are numbered."""
        names = [path.stem for path in self._folder.glob("*/*/*.jpg") if path.stem.isdecimal()]
        return f"{max(map(int, names), default=0) + 1:06}"

    def wanting(self, subject: str, faces: Sequence[str]) -> int:
        """How many more lessons it needs, at the least."""
        lacking = sum(max(0, LEAST - len(self._files(subject, face))) for face in faces)
        return lacking or int(not self.model(subject, faces))

    def study(self, subject: str) -> None:
        """Make the subject's model afresh. It takes a few seconds."""
        window, pictures = self.window, dict[str, list[Picture]]()
        for path in sorted((self._folder / subject).glob("*/*.jpg")):
            with suppress(InputError):  # a power cut spoilt it
                pictures.setdefault(path.parent.name, []).append(load(path))
        shapes = {picture.shape for each in pictures.values() for picture in each}
        self.keep(subject, learn(pictures) if window and len(shapes) == 1 else None)

    def keep(self, subject: str, model: Model | None) -> None:
        path = self._folder / subject / "model.npz"
        if model:
            np.savez(packed := io.BytesIO(), **model._asdict())
            _write(path, packed.getvalue())
        else:
            path.unlink(missing_ok=True)

    def model(self, subject: str, faces: Sequence[str]) -> Model | None:
        """Only one that knows every face: an unknown one would pass for its nearest."""
        path = self._folder / subject / "model.npz"
        try:
            stamp = (facts := path.stat()).st_mtime_ns, facts.st_ino
            if self._models.get(subject, (None,))[0] != stamp:
                with np.load(path) as saved:
                    self._models[subject] = stamp, Model(**{k: saved[k][()] for k in Model._fields})
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return None
        model = self._models[subject][1]
        return model if model and set(faces) <= set(model.names) else None

    def read(self, frame: Picture, subjects: Mapping[str, Sequence[str]]) -> dict[str, str | None]:
        window, faces = self.window, dict[str, str | None].fromkeys(subjects)
        for subject, names in subjects.items():
            if window and (model := self.model(subject, names)):
                # Taught on frames and shown a crop, or the other way round, the scale is the same.
                ratio = frame.shape[1] / window.width
                same = window.fits(frame) and (ratio > 0.4 if model.empty.size else ratio < 1.5)
                face = model.read(window.cut(frame) if same else window.scaled(frame), same)
                faces[subject] = face if face in names else None
        return faces

    def is_covered(self, crop: Picture) -> bool:
        model = self.model("number", ())
        return bool(model and model.is_covered(crop))

    def has_moved(self, crop: Picture) -> bool:
        model = self.model("number", ())
        return bool(model and model.empty.size and scene.has_moved(crop, model.empty))

    def _files(self, subject: str, face: str) -> list[Path]:
        return sorted((self._folder / subject / face).glob("*.jpg"))


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".new").write_bytes(data)
    path.with_suffix(".new").replace(path)
