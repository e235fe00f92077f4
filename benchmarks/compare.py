"""popdome beside its peers, in one run: `make bench`. The argument is the peers' Python."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.everything import busy_table, family_mb
from benchmarks.subject import SUBJECTS, Subject, byte_compile, latencies, resident_mb
from firmware_host.editions.shelf import BUILT_IN

LAUNCHES = 15
EDGES = 2000
REST_SECONDS = 30
ENGINE_ROUNDS = 5


def row(label: str, figures: dict[str, float], unit: str, target: str, met: bool) -> None:
    shown = ", ".join(
        f"{name} {value:,.{0 if value > 999 else 3}f}" for name, value in figures.items()
    )
    print(f"{label} ({unit}): {shown}\n    {'met' if met else 'MISSED'}: {target}", flush=True)


def launches(starters: dict[str, Callable[[], Subject]]) -> None:
    seconds: dict[str, list[float]] = {name: [] for name in starters}
    for _ in range(LAUNCHES):
        for name, start in starters.items():
            with start() as subject:
                seconds[name].append(subject.launch_seconds)
    ready = {name: median(times) for name, times in seconds.items()}
    row(
        "Launch to ready",
        ready,
        "s",
        "at most 1.25 x floor",
        ready["popdome"] <= 1.25 * ready["floor"],
    )


def running(starters: dict[str, Callable[[], Subject]], scratch: Path) -> None:
    with ExitStack() as stack:
        subjects = {name: stack.enter_context(start()) for name, start in starters.items()}
        time.sleep(6)  # the opening show
        before = {name: subject.cpu_seconds() for name, subject in subjects.items()}
        time.sleep(REST_SECONDS)
        rest = {n: 100 * (s.cpu_seconds() - before[n]) / REST_SECONDS for n, s in subjects.items()}
        row("CPU at rest", rest, "%", "at most 0.05", rest["popdome"] <= 0.05)

        trials = {name: (subject, "edge") for name, subject in subjects.items()}
        busy_one = stack.enter_context(busy_table(scratch / "busy"))
        trials["everything on"] = busy_one, "thinking"
        most = max(time.sleep(0.1) or family_mb(busy_one.process.pid) for _ in range(100))
        measured = latencies(trials, EDGES)
        usual, worst = ({name: pair[n] for name, pair in measured.items()} for n in (0, 1))
        met = usual["popdome"] <= min(1.5 * usual["floor"], usual["MPF"] / 2)
        row("Edge to pixels, median", usual, "ms", "at most 1.5 x floor, and half of MPF", met)
        met = worst["everything on"] < worst["MPF"]
        row("Edge to pixels, 99th percentile", worst, "ms", "below MPF", met)
        most = max(most, family_mb(busy_one.process.pid))
        row("Memory of all processes", {"everything on": most}, "MB", "at most 250", most <= 250)

        table = subjects["popdome"]
        cpu, began = table.cpu_seconds(), time.monotonic()
        rate = table.ask("animate")
        busy = 100 * (table.cpu_seconds() - cpu) / (time.monotonic() - began)
        # A frame that equals the last is not sent, so the show falls a little short of 30.
        scaled = {f"at {rate:.0f} frames a second": busy, "scaled to 30": busy * 30 / rate}
        row("CPU animating", scaled, "%", "at most 3", max(scaled.values()) <= 3)
        memory = {name: resident_mb(subject.process.pid) for name, subject in subjects.items()}
        met = memory["popdome"] <= 1.2 * memory["floor"]
        row("Resident memory", memory, "MB", "at most 1.2 x floor", met)


def simulated(edition: str) -> float:
    command = ["simulate", "--edition", edition, "--games", "500", "--seed", "1", "--json"]
    played = json.loads(subprocess.check_output([sys.executable, "-m", "firmware_host", *command]))
    return played["pops"] / played["seconds"]


def engines(peers: str) -> None:
    rounds = [
        json.loads(subprocess.check_output([peers, SUBJECTS / "engines.py"]))
        | {edition: simulated(edition) for edition in BUILT_IN}
        for _ in range(ENGINE_ROUNDS)
    ]
    rates = {name: median(sample[name] for sample in rounds) for name in rounds[0]}
    met = min(rates[edition] for edition in BUILT_IN) >= 10 * rates["ludopy"]
    row("Engine", rates, "pops a second", "at least 10 x ludopy", met)


def main(peers: str) -> None:
    byte_compile()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        starters = {
            "floor": lambda: Subject("floor"),
            "MPF": lambda: Subject("pinball", scratch, python=peers),
            "popdome": lambda: Subject("table", scratch / "state"),
        }
        launches(starters)
        running(starters, scratch)
    engines(peers)


if __name__ == "__main__":
    main(sys.argv[1])
