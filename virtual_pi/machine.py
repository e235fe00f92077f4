"""A virtual Pi that can be switched on, told what to do, and have its plug pulled."""

import json
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from virtual_pi.board import HEADLESS, PI_4, QEMU, Board, device_tree
from virtual_pi.cache import CHECKOUT
from virtual_pi.kernel import kernel

_PORTS = ("agent", "serial")
PATIENCE = 2400  # only a bound on a hang


class Pi:
    """The card forgets, with the power, whatever it was not told to flush."""

    def __init__(self, card: Path, shop: Path, board: Board = PI_4) -> None:
        self._card, self._shop, self.board = card, shop, board
        self._powered = ExitStack()

    def __enter__(self) -> Self:
        self.switch_on()
        return self

    def __exit__(self, *_: object) -> None:
        self.pull_the_plug()

    def switch_on(self) -> None:
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(TemporaryDirectory(prefix="pi-")))
            disk = scratch / "disk"
            volatile = ("--filter=cache", "file", self._card, "cache=writeback")
            _start(stack, "nbdkit", "--foreground", "--exit-with-parent", "--unix", disk, *volatile)
            while not disk.exists():
                time.sleep(0.02)
            ports = {name: stack.enter_context(_listener(scratch / name)) for name in _PORTS}
            self._qemu = _start(stack, *self._command(scratch))
            self._agent, self.serial = (stack.enter_context(ports[n].accept()[0]) for n in _PORTS)
            self._agent.settimeout(PATIENCE)
            self._answers = stack.enter_context(self._agent.makefile())
            self._answer()
            self._powered = stack.pop_all()

    def cut_power(self) -> None:
        """From any thread, in the middle of anything."""
        self._qemu.kill()

    def pull_the_plug(self) -> None:
        self.cut_power()
        self._powered.close()

    def shut_down(self) -> None:
        with suppress(ConnectionError):
            self.call("shell", "systemctl poweroff")
        self.wait_until_off()

    def wait_until_off(self) -> None:
        self._qemu.wait(300)
        self._powered.close()

    @property
    def console(self) -> str:
        return self._card.with_suffix(".log").read_text(errors="replace")

    def call(self, name: str, *arguments: object) -> Any:
        """One of the functions of guest/agent.py."""
        self._agent.sendall(json.dumps([name, *arguments]).encode() + b"\n")
        return self._answer()

    def run(self, command: str) -> str:
        """As root. Returns what it printed."""
        status, said = self.call("shell", command)
        if status:
            raise RuntimeError(f"{command} ended with {status}:\n{said[-4000:]}")
        return str(said)

    def _answer(self) -> Any:
        if line := self._answers.readline():
            return json.loads(line)
        raise ConnectionError(f"the guest has stopped:\n{self.console[-4000:]}")

    def _command(self, scratch: Path) -> list[str | Path]:
        command: list[str | Path] = [
            *(*QEMU, *HEADLESS, "-serial", f"file:{self._card.with_suffix('.log')}"),
            *("-kernel", kernel(), "-dtb", device_tree(self.board, scratch)),
            *("-append", "root=/dev/vda rw panic=-1 console=ttyAMA0 systemd.show_status=0"),
            *("-drive", f"file=nbd:unix:{scratch / 'disk'},format=raw,if=none,id=card"),
            *("-device", "virtio-blk-device,drive=card", "-device", "virtio-rng-device"),
            *("-device", "virtio-serial-device"),
        ]
        for name in _PORTS:
            command += ("-chardev", f"socket,id={name},path={scratch / name}")
            command += ("-device", f"virtserialport,chardev={name},name={name}")
        for name, path in (("shop", self._shop), ("checkout", CHECKOUT)):
            command += ("-fsdev", f"local,id={name},path={path},security_model=none,readonly=on")
            command += ("-device", f"virtio-9p-device,fsdev={name},mount_tag={name}")
        return command


def _listener(path: Path) -> socket.socket:
    listener = socket.create_server(str(path), family=socket.AF_UNIX)
    listener.settimeout(60)
    return listener


def _start(stack: ExitStack, *command: str | Path) -> "subprocess.Popen[bytes]":
    process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.DEVNULL))
    stack.callback(process.kill)
    return process
