"""Rendered sentences on disk. Each has a checksum, so a power cut can only cost a render."""

import os
import zlib
from contextlib import suppress
from hashlib import blake2s
from pathlib import Path

MOST_BYTES = 128 * 1024 * 1024


class Damaged(Exception):
    pass


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def has(self, voice: str, text: str) -> bool:
        return self._path(voice, text).exists()

    def get(self, voice: str, text: str) -> bytes | None:
        path = self._path(voice, text)
        try:
            data = path.read_bytes()
        except OSError:
            return None
        if data[:4] != _checksum(text, data[4:]):
            with suppress(OSError):
                path.unlink()
            raise Damaged
        return data[4:]

    def put(self, voice: str, text: str, samples: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = self.folder / "draft"
        draft.write_bytes(_checksum(text, samples) + samples)
        draft.replace(self._path(voice, text))

    def trim(self) -> None:
        """The oldest go first."""
        with suppress(OSError):
            files = sorted(
                (f.stat().st_mtime, f.stat().st_size, f.path) for f in os.scandir(self.folder)
            )
            spare = MOST_BYTES - sum(size for _, size, _ in files)
            for _, size, path in files:
                if spare < 0:
                    os.unlink(path)
                    spare += size

    def _path(self, voice: str, text: str) -> Path:
        key = blake2s(f"{voice}\n{text}".encode(errors="replace"), digest_size=12)
        return self.folder / key.hexdigest()


def _checksum(text: str, samples: bytes) -> bytes:
    return zlib.crc32(samples, zlib.crc32(text.encode(errors="replace"))).to_bytes(4)
