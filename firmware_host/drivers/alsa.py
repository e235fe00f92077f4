"""A sound card, through ALSA's own library. Its Python bindings need a compiler on a Pi."""

import ctypes
import errno
from typing import Any

from firmware_host.errors import PopdomeError

_PLAYBACK, _NONBLOCK, _S16_LE, _INTERLEAVED = 0, 1, 2, 3
_BUFFER_MICROSECONDS = 80_000


class Card:
    """Mono, 16 bits. It is opened, written and closed on one thread."""

    def __init__(self, device: str, rate: int) -> None:
        try:
            self._alsa: Any = ctypes.CDLL("libasound.so.2")
        except OSError:
            raise PopdomeError("ALSA is not installed (sudo apt install alsa-utils)") from None
        alsa, self._device, self._pcm = self._alsa, device, ctypes.c_void_p()
        alsa.snd_strerror.restype = ctypes.c_char_p
        alsa.snd_pcm_writei.restype = ctypes.c_long
        # Or it prints a dozen lines at each try. Any C function that takes no arguments will do.
        alsa.snd_lib_error_set_handler(ctypes.CDLL(None).getpid)
        # Without the flag, opening a card that is in use waits for ever.
        self._check(
            alsa.snd_pcm_open(ctypes.byref(self._pcm), device.encode(), _PLAYBACK, _NONBLOCK)
        )
        try:
            self._check(alsa.snd_pcm_nonblock(self._pcm, 0))
            layout = (_S16_LE, _INTERLEAVED, 1, rate, True, _BUFFER_MICROSECONDS)
            self._check(alsa.snd_pcm_set_params(self._pcm, *layout))
        except PopdomeError:
            self.close()
            raise

    def write(self, samples: bytes) -> None:
        """Blocks while the card's buffer is full."""
        while samples:
            written = self._alsa.snd_pcm_writei(
                self._pcm, samples, ctypes.c_ulong(len(samples) // 2)
            )
            if written in (-errno.EPIPE, -errno.ESTRPIPE, -errno.EINTR):  # it ran dry, or slept
                self._check(self._alsa.snd_pcm_recover(self._pcm, written, True))
            else:
                samples = samples[2 * self._check(written) :]

    def close(self) -> None:
        self._alsa.snd_pcm_close(self._pcm)

    def _check(self, result: int) -> int:
        if result < 0:
            raise PopdomeError(f"{self._device}: {self._alsa.snd_strerror(result).decode()}")
        return result
