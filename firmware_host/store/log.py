"""Checking SQLite's write-ahead log, since SQLite drops all after a bad byte without a word.

The layouts are from "Database File Format" and "WAL-mode File Format" at sqlite.org.
"""

import fcntl
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

LOG_HEADER, FRAME_HEADER = 32, 24
_FLOCK = "hhqqi"
_IN_USE_BYTE = 128  # of the index; every connection holds a lock on it

Checksum = tuple[int, ...]


def has_lost_commits(log: Path, index: Path, page: int) -> bool:
    """A last transaction that a power cut tore was never shown, and so is no loss."""
    if _in_use(index):
        return False  # it is changing, and whoever opened it first has read it
    data, size = _read(log), FRAME_HEADER + page
    order = ">" if data[3:4] == b"\x83" else "<"
    if len(data) >= LOG_HEADER + size and _sum(data[:24], (0, 0), order) != _stored(data[24:32]):
        return not _in_use(index)
    frames = "".join(_frames(data, size, order))
    kept = frames.lower().partition("x")[0].rfind("c") + 1
    lost = frames[kept:].lower().partition("x")[2]
    # The index counts a frame only once it is on the disk.
    head = _read(index)[:100].ljust(100, b"\0")
    counted, folded = struct.unpack("=16xI76xI", head)
    ours = head[:48] == head[48:96] and (len(data) < LOG_HEADER or head[32:40] == data[16:24])
    # A whole transaction after a commit: that commit had been synced.
    later = "c" in "".join(part.partition("x")[0] for part in lost.split("c", 1)[1:])
    return (later or (ours and counted > max(kept, folded))) and not _in_use(index)


def _frames(data: bytes, size: int, order: str) -> Iterator[str]:
    """For each: "." if it is sound, "c" if it also commits, and "x" if it is not."""
    before = _stored(data[24:32])
    for at in range(LOG_HEADER, len(data) - size + 1, size):
        frame = data[at : at + size]
        stored = _stored(frame[16:FRAME_HEADER])
        salted = frame[8:16] == data[16:24]
        if salted and _sum(frame[:8] + frame[FRAME_HEADER:], before, order) == stored:
            yield "c" if any(frame[4:8]) else "."
        else:
            yield "x"
        before = stored


def _stored(data: bytes) -> Checksum:
    return int.from_bytes(data[:4]), int.from_bytes(data[4:])


def _sum(data: bytes, start: Checksum, order: str) -> Checksum:
    first, second = start
    for one, two in struct.iter_unpack(f"{order}II", data):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + two + first) & 0xFFFFFFFF
    return first, second


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""


def _in_use(index: Path) -> bool:
    with suppress(FileNotFoundError), index.open("rb") as file:
        wanted = struct.pack(_FLOCK, fcntl.F_WRLCK, 0, _IN_USE_BYTE, 1, 0)
        held = fcntl.fcntl(file, fcntl.F_GETLK, wanted)
        return bool(struct.unpack(_FLOCK, held)[0] != fcntl.F_UNLCK)
    return False
