import os
import shutil
import subprocess
import sys

import pytest

from tests.support import POPDOME, ROOT, lines_of_json


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The example, installed by pip into a folder of its own."""
    folder = tmp_path_factory.mktemp("example")
    source = shutil.copytree(ROOT / "examples/edition", folder / "source")
    pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation")
    subprocess.run([*pip, "--target", folder / "site", source], check=True, capture_output=True)
    return folder / "site"


class Shell:
    """popdome as a process, with a copy of the example that may be spoilt or taken away."""

    def __init__(self, site):
        self.site, self.module = site, site / "popdome_example.py"
        self.env = {"PYTHONPATH": f"{ROOT}{os.pathsep}{site}", "PYTHONDONTWRITEBYTECODE": "1"}

    def spoil(self, old, new):
        assert old in self.module.read_text()
        self.module.write_text(self.module.read_text().replace(old, new))

    def run(self, *arguments, script=None, status=0, program=POPDOME):
        done = subprocess.run(
            [*program, *map(str, arguments)],
            input=script,
            env={**os.environ, **self.env},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    def sim(self, *arguments, presses=0):
        script = "".join(f"{4 * n + 4} dome down\n{4 * n + 4}.1 dome up\n" for n in range(presses))
        return lines_of_json(self.run("sim", "--json", "--script", "-", *arguments, script=script))


@pytest.fixture
def shell(example, tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    return Shell(shutil.copytree(example, tmp_path / "site", ignore=ignore))
