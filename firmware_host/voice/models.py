"""Piper's voices: which one is installed, and getting one."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.errors import InputError, PopdomeError, reason
from firmware_host.store.state import hand_over
from firmware_host.text import quoted

DEFAULTS = {
    "en": "en_US-ljspeech-medium",
    "de": "de_DE-thorsten-medium",
    "fr": "fr_FR-siwis-medium",
    "es": "es_ES-davefx-medium",
}
_NAME = re.compile(r"(([a-z]{2})_[A-Z]{2})-(\w+)-(x_low|low|medium|high)", re.ASCII)
_MOST_BYTES = 300 * 1024 * 1024


def installed(state: Path, language: str) -> Path | None:
    return next(iter(sorted((state / "voices" / language).glob("*.onnx"))), None)


def name_of(language: str, model: Path | None) -> str:
    """As the cache knows it."""
    return model.stem if model else f"espeak-ng {language}"


def install(wanted: str, state: Path) -> Path:
    """A name or a folder. It replaces that language's voice, once it is whole."""
    with _bench(state) as bench:
        (_copy if Path(wanted).exists() else _fetch)(wanted, bench)
        [model] = bench.glob("*.onnx")
        language = _language(model)
        _try(model)
        target = state / "voices" / language
        shutil.rmtree(target, ignore_errors=True)
        bench.rename(target)
        return target / model.name


@contextmanager
def _bench(state: Path) -> Iterator[Path]:
    (state / "voices").mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=state / "voices") as scratch:
        (bench := Path(scratch, "voice")).mkdir()
        yield bench
    hand_over(state, "voices")


def _copy(wanted: str, bench: Path) -> None:
    source = Path(wanted)
    models = sorted(source.glob("*.onnx")) if source.is_dir() else [source]
    if len(models) != 1 or models[0].suffix != ".onnx" or not Path(f"{models[0]}.json").exists():
        raise InputError(f"{wanted} must hold one voice: NAME.onnx, and NAME.onnx.json beside it")
    for path in (models[0], Path(f"{models[0]}.json"), models[0].with_name("MODEL_CARD")):
        if path.exists():
            shutil.copyfile(path, bench / path.name)


def _fetch(name: str, bench: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    from tqdm import tqdm

    if not (parts := _NAME.fullmatch(name)):
        raise InputError(f"{quoted(name)} is neither a folder nor a name like {DEFAULTS['en']}")
    region, language, speaker, quality = parts.groups()
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    folder = f"{hub}/rhasspy/piper-voices/resolve/main/{language}/{region}/{speaker}/{quality}"
    for file in (f"{name}.onnx.json", f"{name}.onnx", "MODEL_CARD"):
        try:
            with (
                urlopen(f"{folder}/{file}", timeout=120) as answer,
                (bench / file).open("wb") as out,
            ):
                size = int(answer.headers.get("Content-Length", 0)) or None
                with tqdm(desc=file, total=size, unit="B", unit_scale=True, leave=False) as bar:
                    while (chunk := answer.read(1 << 16)) and out.tell() < _MOST_BYTES:
                        bar.update(out.write(chunk))
                if chunk or (size and out.tell() != size):
                    raise OSError("the download is not whole")
                out.flush()
                os.fsync(out.fileno())
        except (OSError, HTTPException) as error:
            (bench / file).unlink(missing_ok=True)
            if file != "MODEL_CARD":
                raise PopdomeError(
                    f"cannot fetch {file}: {reason(error)}. Nothing changed."
                ) from None


def _language(model: Path) -> str:
    try:
        language = str(json.loads(Path(f"{model}.json").read_bytes())["espeak"]["voice"])[:2]
    except (ValueError, KeyError, TypeError):
        raise PopdomeError(f"{model.name}.json does not describe a Piper voice") from None
    if language not in DEFAULTS:
        raise InputError(f"{model.stem} speaks {quoted(language)}, which the table does not")
    return language


def _try(model: Path) -> None:
    from importlib.util import find_spec

    from firmware_host.voice.engines import piper

    if find_spec("piper"):
        piper(model)
