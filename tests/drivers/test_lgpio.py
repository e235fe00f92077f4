import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support import eventually

LGPIO = {"GPIOZERO_PIN_FACTORY": "lgpio"}
pytestmark = [
    pytest.mark.skipif(not find_spec("lgpio"), reason="lgpio has no build for this Python"),
    pytest.mark.skipif(any(Path("/dev").glob("gpiochip*")), reason="this machine has real pins"),
]


def test_a_pop_through_the_real_lgpio_with_no_strip(spawn, tmp_path):
    program = [sys.executable, Path(__file__).with_name("fake_chip.py")]
    table = spawn("run", "--state", "here", env=LGPIO, program=program, cwd=tmp_path)
    assert table.expect("rolloff")["colour"] == "red"
    assert table.expect("sound")["name"] == "chatter"
    warned = eventually(lambda: [e["part"] for e in table.events if e["event"] == "warning"])
    assert warned == ["strip"]
    assert (tmp_path / "here/games.sqlite3").exists()


def test_a_dome_that_cannot_be_opened_is_fatal_and_never_falls_back(spawn, tmp_path):
    table = spawn("run", env=LGPIO, cwd=tmp_path)
    status, complaint = table.finish()
    assert (status, table.events) == (1, [])
    assert complaint.startswith("popdome: cannot open the dome on GPIO 17 with lgpio: ")
    assert len(complaint.splitlines()) == 2


def test_lgpio_loads_where_the_working_directory_is_read_only(tmp_path):
    load = (
        "import os, contextlib; from firmware_host.drivers.factories import _lgpio_factory\n"
        "with contextlib.suppress(Exception): _lgpio_factory()\n"
        "import sys; print('lgpio' in sys.modules, os.getcwd())"
    )
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", load], cwd="/proc", env=environment, capture_output=True, text=True
    )
    assert done.stdout == "True /proc\n"
