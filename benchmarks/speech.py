"""How well the voice is understood: whole games, transcribed by openai/whisper-small.

Run it with a Python that has torch, transformers, jiwer and num2words; popdome needs none of them.

example:
  asr/bin/python benchmarks/speech.py .venv/bin/popdome en --state STATE-WITH-A-VOICE
"""

import json
import re
import subprocess
import sys
import wave
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import jiwer
import numpy
import torch
from num2words import num2words
from transformers import WhisperForConditionalGeneration, WhisperProcessor

MODEL = "openai/whisper-small"
COLOURS = {
    "en": "red green yellow blue",
    "de": "rot grün gelb blau",
    "fr": "rouge vert jaune bleu",
    "es": "rojo verde amarillo azul",
}
GAMES = (("classic", "red,blue"), ("r2d2", "green,yellow"), ("trolls", "red,green,yellow,blue"))
_WINDOW = 24  # seconds of sentences to a transcription; Whisper takes 30 at a time
_RATE = 16000


def spoken(popdome: str, language: str, more: list[str]) -> tuple[dict, Counter]:
    """Each sentence's audio, as first said whole, and how often it was."""
    clips, times = {}, Counter()
    for edition, players in GAMES:
        with TemporaryDirectory() as scratch:
            audio = Path(scratch, "game.wav")
            game = (
                "--edition",
                edition,
                "--players",
                players,
                "--language",
                language,
                "--seed",
                "1",
            )
            command = [popdome, "sim", "--demo", "--json", "--audio", audio, *game, *more]
            events = map(json.loads, subprocess.check_output(command).splitlines())
            says = [event for event in events if event["event"] == "say"]
            with wave.open(str(audio)) as wav:
                for say, following in zip(says, [*says[1:], {"t": 1e9}], strict=True):
                    if say["t"] + say["seconds"] <= following["t"]:
                        times[say["text"]] += 1
                        clips.setdefault(say["text"], _cut(wav, say["t"], say["seconds"]))
    return clips, times


def _cut(wav: wave.Wave_read, start: float, seconds: float) -> numpy.ndarray:
    wav.setpos(int(start * wav.getframerate()))
    samples = numpy.frombuffer(wav.readframes(int(seconds * wav.getframerate())), "<i2") / 32768
    length = int(len(samples) * _RATE / wav.getframerate())
    return (
        numpy.fft.irfft(numpy.fft.rfft(samples)[: length // 2 + 1], length) * length / len(samples)
    )


def plain(text: str, language: str) -> list[str]:
    text = re.sub(
        r"r2.?d2|r two.?d two|artoo.?detoo", "artoo", text.lower().replace("colour", "color")
    )
    text = re.sub(r"\d+", lambda number: f" {num2words(int(number[0]), lang=language)} ", text)
    return re.findall(r"\w+", text.replace("'", "").replace("’", ""))


def windows(clips: dict):
    batch = []
    for text, clip in clips.items():
        if sum(len(clips[each]) + _RATE // 2 for each in batch) + len(clip) > _WINDOW * _RATE:
            yield batch
            batch = []
        batch.append(text)
    yield batch


def main(popdome: str, language: str, *more: str) -> None:
    clips, times = spoken(popdome, language, list(more))
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL).eval()
    keys = {*COLOURS[language].split(), *(num2words(n, lang=language) for n in range(1, 7))}
    tally = Counter()
    for batch in windows(clips):
        audio = numpy.concatenate([numpy.pad(clips[text], _RATE // 4) for text in batch])
        features = processor(audio, sampling_rate=_RATE, return_tensors="pt").input_features
        with torch.no_grad():
            tokens = model.generate(
                features, language=language, task="transcribe", max_new_tokens=200
            )
        heard = plain(processor.batch_decode(tokens, skip_special_tokens=True)[0], language)
        words = [(text, word) for text in batch for word in plain(text, language)]
        wrong = {text: [] for text in batch}
        for chunk in jiwer.process_words(" ".join(w for _, w in words), " ".join(heard)).alignments[
            0
        ]:
            got = heard[chunk.hyp_start_idx : chunk.hyp_end_idx]
            if chunk.type == "insert":
                wrong[words[min(chunk.ref_start_idx, len(words) - 1)][0]] += [("", w) for w in got]
            elif chunk.type != "equal":
                for n, (text, word) in enumerate(words[chunk.ref_start_idx : chunk.ref_end_idx]):
                    wrong[text].append((word, "".join(got[n : n + 1])))
        for text, errors in wrong.items():
            said, count = plain(text, language), times[text]
            tally.update(words=count * len(said), errors=count * len(errors), sentences=count)
            if keys & set(said):
                tally.update(keyed=count, right=count * all(word not in keys for word, _ in errors))
            if errors:
                print(f"  {count} x {text} {errors}", flush=True)
    print(
        f"{language}: {tally['sentences']} sentences, {len(clips)} different; word errors "
        f"{tally['errors'] / tally['words']:.1%}; colour and number right in "
        f"{tally['right'] / tally['keyed']:.1%} of {tally['keyed']}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
