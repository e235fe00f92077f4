"""Pictures from files, and the part of one that is the dome."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from firmware_host.errors import InputError, PopdomeError, reason

MOST_BYTES = 20 * 1024 * 1024
MOST_PIXELS = 25_000_000
# OpenCV reads these as it is imported. It checks a picture's size before it decodes any of it.
os.environ.update(
    OPENCV_IO_MAX_IMAGE_PIXELS=str(MOST_PIXELS), OPENCV_LOG_LEVEL="OFF", OPENBLAS_NUM_THREADS="1"
)
try:
    import cv2 as _cv2
    import numpy as _numpy
except ImportError:
    raise PopdomeError("OpenCV is not installed (it is the extra named camera)") from None

cv2: Any = _cv2
np: Any = _numpy
cv2.setNumThreads(1)
#: Rows of blue, green and red.
Picture = Any
_WORKING_SIDE = 320
_LEAST_SIDE = 24


def load(path: Path) -> Picture:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {reason(error)}") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{path}: larger than the limit of {MOST_BYTES >> 20} MiB")
    try:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        picture = None
    if picture is None or min(picture.shape[:2]) < _LEAST_SIDE:
        limits = f"{_LEAST_SIDE} pixels across to {MOST_PIXELS // 10**6} megapixels"
        raise InputError(f"{path}: not a picture, such as a JPEG or a PNG, of {limits}")
    return picture


def jpeg(picture: Picture, quality: int = 92) -> bytes:
    return bytes(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1])


class Window(NamedTuple):
    """Where the dome is in frames of this size. Nothing outside it is looked at, or kept."""

    width: int
    height: int
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def central(cls, frame: Picture) -> "Window":
        height, width = frame.shape[:2]
        side = min(height, width)
        left, top = (width - side) // 2, (height - side) // 2
        return cls(width, height, left, top, left + side, top + side)

    @property
    def scale(self) -> float:
        return min(1, _WORKING_SIDE / max(self.right - self.left, self.bottom - self.top))

    def fits(self, frame: Picture) -> bool:
        """The same camera, perhaps at another resolution."""
        height, width = frame.shape[:2]
        return bool(abs(width * self.height / height / self.width - 1) < 0.02)

    def scaled(self, frame: Picture) -> Picture:
        return cv2.resize(frame, None, fx=self.scale, fy=self.scale, interpolation=cv2.INTER_AREA)

    def cut(self, frame: Picture) -> Picture:
        across, down = frame.shape[1] / self.width, frame.shape[0] / self.height
        rows = slice(round(self.top * down), round(self.bottom * down))
        columns = slice(round(self.left * across), round(self.right * across))
        size = [
            round(side * self.scale) for side in (self.right - self.left, self.bottom - self.top)
        ]
        return cv2.resize(frame[rows, columns], size, interpolation=cv2.INTER_AREA)
