"""Teaching from a folder of pictures."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from firmware_host.camera import scene
from firmware_host.camera.learning import LEAST, learn
from firmware_host.camera.lessons import MOST, Lessons
from firmware_host.camera.pictures import Picture, Window, cv2, load, np
from firmware_host.errors import InputError
from firmware_host.rules.pop import NUMBERS
from firmware_host.rules.registry import installed
from firmware_host.text import either

NUMBER_FACES = [str(number) for number in NUMBERS]
_SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".tif", ".tiff")
_MOST_READ = 4 * MOST
_MARGIN = 0.12


def learn_folder(folder: Path, state: Path) -> Iterator[str]:
    """Replaces the lessons of each die that the folder has, and says how it went."""
    subjects = _subjects(folder)
    files = [path for faces in subjects.values() for paths in faces.values() for path in paths]
    lessons, first = Lessons(state), load(files[0])
    window = lessons.window
    if "number" in subjects or not (window and window.fits(first)):
        window = _window(files, first)
    models = {}
    with_pictures = {
        subject: {face: [window.cut(load(p)) for p in paths] for face, paths in faces.items()}
        for subject, faces in subjects.items()
    }
    for subject, faces in with_pictures.items():
        if not (model := learn(faces)):
            raise InputError(
                f"the {subject} pictures in {folder} do not tell faces apart. Nothing changed.\n"
                "Use one die, one fixed camera, and about eight pictures of each face."
            )
        models[subject] = model
    if window != lessons.window:
        lessons.begin_again(window)
    for subject, faces in with_pictures.items():
        lessons.clear(subject)
        for face, crops in faces.items():
            for crop in crops:
                lessons.add(subject, face, lessons.next_name(), crop)
        lessons.keep(subject, models[subject])
        good, count = len(models[subject].faces), sum(map(len, faces.values()))
        yield f"Learnt the {subject} from {good} of {count} pictures."


def _subjects(folder: Path) -> dict[str, dict[str, list[Path]]]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    symbols = {face or "blank" for edition in installed()[0] for face in edition.faces}
    kinds = {"number": NUMBER_FACES, "symbol": symbols, "stance": ("standing", "fallen")}
    subjects: dict[str, dict[str, list[Path]]] = defaultdict(dict)
    for child in sorted(filter(Path.is_dir, folder.iterdir())):
        name = child.name.strip().lower()
        paths = [
            p for p in sorted(child.iterdir()) if p.suffix.lower() in _SUFFIXES and p.name[0] != "."
        ]
        for subject in (subject for subject, faces in kinds.items() if name in faces):
            if len(paths) < LEAST:
                raise InputError(f"{child} has {len(paths)} pictures, and needs at least {LEAST}")
            subjects[subject][name] = paths[:MOST]
    missing = [face for face in NUMBER_FACES if face not in subjects.get("number", ())]
    if missing and ("number" in subjects or not subjects):
        raise InputError(f"{folder} has no subfolder named {either(missing)}")
    return subjects


def _window(files: list[Path], first: Picture) -> Window:
    """Around where things move, which is the dome. All of a tight crop moves."""
    height, width = first.shape[:2]
    whole = Window(width, height, 0, 0, width, height)
    pictures = [whole.cut(load(path)) for path in files[:: 1 + len(files) // _MOST_READ]]
    empty = scene.background(pictures)
    busy = np.sum([scene.loose(picture, empty) for picture in pictures], axis=0) > 1
    x, y, across, down = cv2.boundingRect(busy.astype(np.uint8))
    if not across:
        return whole
    by, margin = width / busy.shape[1], _MARGIN * max(across, down)
    left, top = (max(0, int((at - margin) * by)) for at in (x, y))
    right, bottom = (int((at + margin) * by) + 1 for at in (x + across, y + down))
    return Window(width, height, left, top, min(width, right), min(height, bottom))
