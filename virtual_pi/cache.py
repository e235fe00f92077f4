"""Where the slow parts are kept between runs, each under a digest of what it was made from."""

import hashlib
import os
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "popdome" / "pi"


def cached(name: str, sources: list[Path | str], make: Callable[[Path], object]) -> Path:
    """A folder that `make` has filled. One that was cut short is never taken for done."""
    digest = hashlib.sha256()
    for source in sources:
        digest.update(source.read_bytes() if isinstance(source, Path) else source.encode())
    folder = CACHE / f"{name}-{digest.hexdigest()[:10]}"
    if not folder.exists():
        print(f"virtual Pi: making {name}", flush=True)
        began, draft = time.monotonic(), folder.with_name(f"{folder.name}.draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        make(draft)
        draft.rename(folder)
        print(f"virtual Pi: {name} took {time.monotonic() - began:.0f} s", flush=True)
    return folder


def run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout
