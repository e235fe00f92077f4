"""The guest's SD cards, and the shop where its apt and pip find what they ask for."""

import shutil
import subprocess
import sys
from pathlib import Path

from virtual_pi.board import HEADLESS, QEMU
from virtual_pi.cache import CHECKOUT, HERE, cached, run
from virtual_pi.debian import Apt
from virtual_pi.kernel import kernel
from virtual_pi.machine import Pi
from virtual_pi.table import INSTALL

#: Each suite's Python and glibc.
SUITES = {"bookworm": ("3.11", 36), "trixie": ("3.13", 41)}
RELEASE = "0b3d066"
# Raspberry Pi OS Lite comes with all of these.
_ON_THE_CARD = (
    "?essential", "apt", "dbus", "gcc", "libc6-dev", "libpam-systemd", "mawk", "passwd", "procps",
    "python3", "python3-dev", "sudo", "systemd-sysv", "udev",
)  # fmt: skip
_IN_THE_SHOP = ("python3-venv", "polkitd", "espeak-ng", "alsa-utils")
_INSTALLED = ("firmware_host", "systemd", "hw/*.toml", "pyproject.toml", "constraints.txt")


def packages(suite: str) -> Path:
    def fetch(folder: Path) -> None:
        with Apt(folder, suite) as apt:
            apt.fetch(folder / "card", *_ON_THE_CARD)

    return cached(f"packages-{suite}", [*_ON_THE_CARD], fetch)


def shop(suite: str) -> Path:
    def stock(folder: Path) -> None:
        with Apt(folder, suite) as apt:
            apt.fetch(folder / "debs", *_ON_THE_CARD, *_IN_THE_SHOP)
        index = run("dpkg-scanpackages", ".", cwd=folder / "debs")
        (folder / "debs/Packages").write_text(index)
        python, glibc = SUITES[suite]
        tags = ["manylinux2014", *(f"manylinux_2_{n}" for n in range(17, glibc + 1))]
        pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--dest", folder / "wheels")
        foreign = [f"--python-version={python}", *(f"--platform={tag}_aarch64" for tag in tags)]
        run(
            *pip,
            *foreign,
            "-c",
            constraints,
            "-r",
            wanted,
            "lgpio" if python < "3.13" else "adafruit-lgpio",
        )

    constraints, wanted = CHECKOUT / "constraints.txt", HERE / "wheels.txt"
    return cached(f"shop-{suite}", [*_ON_THE_CARD, *_IN_THE_SHOP, constraints, wanted], stock)


def blank_card(suite: str) -> Path:
    """A system that has never heard of popdome."""

    def make(folder: Path) -> None:
        image = folder / "card.img"
        unpack = (sys.executable, "-m", "virtual_pi.rootfs", packages(suite) / "card", image)
        run("fakeroot", *unpack, cwd=CHECKOUT)
        said = subprocess.run(
            [
                *(*QEMU, *HEADLESS, "-serial", "stdio", "-kernel", kernel()),
                *("-append", "root=/dev/vda rw quiet panic=-1 console=ttyAMA0 init=/first-boot"),
                *("-drive", f"file={image},format=raw,if=none,id=card,cache=unsafe"),
                *("-device", "virtio-blk-device,drive=card", "-device", "virtio-rng-device"),
            ],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=1800,
        ).stdout.decode(errors="replace")
        if "FIRST BOOT DONE" not in said:
            raise RuntimeError(f"the guest's first boot failed:\n{said[-6000:]}")

    sources: list[Path | str] = [
        packages(suite).name,
        HERE / "rootfs.py",
        HERE / "guest/first-boot",
    ]
    return cached(f"blank-{suite}", sources, make) / "card.img"


def copy_of(card: Path, folder: Path) -> Path:
    run("cp", "--sparse=always", "--reflink=auto", card, folder / "card.img")
    return folder / "card.img"


def installed_card(suite: str) -> Path:
    """With this checkout installed. Only the latest is kept."""

    def make(folder: Path) -> None:
        for stale in folder.parent.glob(f"installed-{suite}-{'?' * 10}"):
            shutil.rmtree(stale)
        with Pi(copy_of(blank_card(suite), folder), shop(suite)) as pi:
            if "Reboot to start the table" not in (said := pi.run(f"{INSTALL} --camera")):
                raise RuntimeError(f"the installer did not ask for a reboot:\n{said}")
            pi.shut_down()

    listing = ("git", "ls-files", "--cached", "--others", "--exclude-standard", *_INSTALLED)
    files = [CHECKOUT / name for name in sorted(run(*listing, cwd=CHECKOUT).splitlines())]
    sources: list[Path | str] = [blank_card(suite).parent.name, *filter(Path.exists, files)]
    return cached(f"installed-{suite}", sources, make) / "card.img"


def released_card(suite: str) -> Path:
    """With the first release installed, by its own installer."""

    def make(folder: Path) -> None:
        archive = CHECKOUT / "build" / f"{RELEASE}.tar"
        archive.parent.mkdir(exist_ok=True)
        run("git", "archive", "--output", archive, RELEASE, cwd=CHECKOUT)
        with Pi(copy_of(blank_card(suite), folder), shop(suite)) as pi:
            pi.run(f"mkdir /root/old; tar -C /root/old -xf /mnt/checkout/build/{archive.name}")
            pi.run("/root/old/systemd/install.py")
            pi.shut_down()

    return cached(f"released-{suite}", [blank_card(suite).parent.name, RELEASE], make) / "card.img"
