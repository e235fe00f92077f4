"""Packages to an ext4 image, with dpkg's books saying "unpacked". Run under fakeroot.

Unpacking is most of a bootstrap's time under emulation, and needs no arm64 code. So the host does
it, and the guest only configures.
"""

import shutil
import sys
from pathlib import Path

from virtual_pi.cache import HERE, run

_SIZE = "3G"


def unpack(package: Path, root: Path) -> str:
    """Returns its entry for dpkg's status file."""
    control = root.parent / "control"
    run("dpkg-deb", "--control", package, control)
    fields = (control / "control").read_text()
    name = run("dpkg-deb", "--field", package, "Package").strip()
    name += ":arm64" if "\nMulti-Arch: same\n" in fields else ""
    untar = 'dpkg-deb --fsys-tarfile "$0" | tar -xv --keep-directory-symlink -C "$1"'
    paths = [
        line[1:].rstrip("/") or "/." for line in run("sh", "-c", untar, package, root).splitlines()
    ]
    info = root / "var/lib/dpkg/info"
    (info / f"{name}.list").write_text("\n".join(paths) + "\n")
    for file in control.iterdir():
        if file.name not in ("control", "conffiles"):
            shutil.copy(file, info / f"{name}.{file.name}")
    shutil.rmtree(control)
    return f"{fields.rstrip()}\nStatus: install ok unpacked\n"


def make_image(packages: Path, image: Path) -> None:
    root = image.with_name("root")
    for name in ("bin", "sbin", "lib"):
        (root / "usr" / name).mkdir(parents=True)
        (root / name).symlink_to(f"usr/{name}")
    (root / "var/lib/dpkg/info").mkdir(parents=True)
    (root / "var/lib/dpkg/info/format").write_text("1\n")
    entries = [unpack(package, root) for package in sorted(packages.glob("*.deb"))]
    (root / "var/lib/dpkg/status").write_text("\n".join(entries))
    shutil.copy(HERE / "guest/first-boot", root)
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, image, _SIZE)
    shutil.rmtree(root)


if __name__ == "__main__":
    make_image(Path(sys.argv[1]), Path(sys.argv[2]))
