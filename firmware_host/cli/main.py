"""Runs a sub-command, and turns whatever goes wrong into a line or two and an exit status."""

import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import TextIO

from firmware_host.errors import PopdomeError, reason
from firmware_host.text import printable

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    _fill_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with _not_collecting():
            options = import_module("firmware_host.cli.arguments").parser().parse_args(argv)
            module, _, function = options.handler.partition(".")
            handler = getattr(import_module(f"firmware_host.cli.{module}"), function)
        status = handler(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _silence(sys.stdout)
        return 0
    except Exception as error:
        if os.environ.get("POPDOME_DEBUG"):
            raise
        return _report(error)
    return status or 0


@contextmanager
def _not_collecting() -> Iterator[None]:
    """Imports make many objects and hardly any garbage, so looking for it only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            gc.freeze()
        gc.enable()


def _fill_closed_streams() -> None:
    """Or the next file to be opened would get a closed one's number, and what is printed."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            setattr(sys, name, os.fdopen(number, "w" if number else "r"))


def _silence(stream: TextIO) -> None:
    """Python flushes again as it exits, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _report(error: Exception) -> int:
    if isinstance(error, PopdomeError):
        message = str(error)
    elif isinstance(error, OSError):
        message = f"{error.filename}: {reason(error)}" if error.filename else reason(error)
    else:
        message = f"unexpected {error!r}\nThis is a bug. POPDOME_DEBUG=1 shows where it is."
    try:
        print("popdome:", "\n".join(map(printable, message.split("\n", 1))), file=sys.stderr)
    except OSError:
        _silence(sys.stderr)
    return getattr(error, "exit_status", 1)
