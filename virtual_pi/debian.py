"""Debian's arm64 packages, fetched by an apt of our own that leaves the host's alone."""

import os
import shutil
from pathlib import Path

from virtual_pi.cache import run

_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def _mirror() -> str:
    """The one that the host uses, unless DEBIAN_MIRROR names another."""
    if mirror := os.environ.get("DEBIAN_MIRROR"):
        return mirror
    listed = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not listed:
        raise RuntimeError("this host's apt has no Debian mirror: name one in DEBIAN_MIRROR")
    return listed[0]


class Apt:
    def __init__(self, scratch: Path, suite: str) -> None:
        self._root = scratch / "apt"
        for name in ("etc/apt/preferences.d", "var/lib/apt/lists/partial", "var/lib/dpkg"):
            (self._root / name).mkdir(parents=True)
        (self._root / "var/lib/dpkg/status").touch()
        source = f"deb [signed-by={_KEYRING}] {_mirror()} {suite} main\n"
        (self._root / "etc/apt/sources.list").write_text(source)
        self._get("update", "--error-on=any")

    def __enter__(self) -> "Apt":
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self._root)

    def fetch(self, folder: Path, *packages: str) -> None:
        """These packages, and all that they depend on."""
        (folder / "partial").mkdir(parents=True)
        only = ("--download-only", "--yes", "--no-install-recommends")
        self._get(f"-oDir::Cache::Archives={folder}", "install", *only, *packages)

    def fetch_alone(self, folder: Path, package: str) -> Path:
        self._get("download", package, cwd=folder)
        return next(folder.glob(f"{package}_*.deb"))

    def _get(self, *arguments: str, cwd: Path | None = None) -> None:
        options = {
            "Dir": self._root,
            "Dir::State::status": self._root / "var/lib/dpkg/status",
            "APT::Architecture": "arm64",
            "APT::Architectures": "arm64",
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
        }
        run("apt-get", *(f"-o{key}={value}" for key, value in options.items()), *arguments, cwd=cwd)
