"""`popdome camera learn` and `read`."""

from argparse import Namespace
from pathlib import Path

from firmware_host.camera.folder import NUMBER_FACES, learn_folder
from firmware_host.camera.lessons import Lessons
from firmware_host.camera.pictures import load
from firmware_host.errors import InputError
from firmware_host.store.state import hand_over, table_state
from firmware_host.text import printable


def learn(options: Namespace) -> None:
    state = options.state or table_state()
    for line in learn_folder(options.folder, state):
        print(line)
    hand_over(state, "camera")


def read(options: Namespace) -> None:
    """A file that is no picture does not cost the others their lines."""
    lessons, refused = Lessons(options.state or table_state()), []
    for name in options.pictures:
        try:
            face = lessons.read(load(Path(name)), {"number": NUMBER_FACES})["number"]
        except InputError as error:
            refused.append(error)
        else:
            print(printable(name), face or "?", flush=True)
    if refused:
        more = f"\nOther files that were refused: {len(refused) - 1}." if refused[1:] else ""
        raise InputError(f"{refused[0]}{more}")
