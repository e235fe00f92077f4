"""A live table, others at its store, a disk that fails, and SIGKILL. POPDOME_ROUNDS says how long.

It uses only the commands, the routes and the file, so it can be run on any release.
"""

import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support import PATIENCE, POPDOME, eventually

ROUNDS = int(os.environ.get("POPDOME_ROUNDS", 12))
HURRIED = [sys.executable, Path(__file__).with_name("hurried_table.py")]
FINISHED = Path(__file__).with_name("format-1") / "game.txt"
SQL = {
    "select": "db.execute('SELECT count(*) FROM entries').fetchall()",
    "back up": "db.backup(sqlite3.connect(':memory:'))",
    "checkpoint": "db.execute('PRAGMA wal_checkpoint(TRUNCATE)')",
    "lock": "db.execute('BEGIN IMMEDIATE'); time.sleep(0.2)",
    "lock for long": "db.execute('BEGIN IMMEDIATE'); time.sleep(1.2)",
}
COMMANDS = {"import": [FINISHED], "export": [], "history": []}
DEEDS = [*SQL, *COMMANDS, *["api/history", "api/doctor", "no room"] * 2]


def meddle(deed, table, url, state):
    """Returns the process, if one is still at it."""
    if deed in SQL:
        opening = "import sqlite3, sys, time; db = sqlite3.connect(sys.argv[1], timeout=60)"
        script = f"{opening}; {SQL[deed]}; db.close()"
        return subprocess.Popen([sys.executable, "-S", "-c", script, state / "games.sqlite3"])
    if deed in COMMANDS:
        command = [*POPDOME, deed, *COMMANDS[deed], "--state", state]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if deed == "no room":
        pid, limit = table.popen.pid, resource.RLIMIT_FSIZE
        was = resource.prlimit(pid, limit, (0, resource.getrlimit(limit)[1]))
        time.sleep(0.1)
        resource.prlimit(pid, limit, was)
    else:
        with suppress(OSError):  # on this clock, the server's own time limits are very short
            build_opener(ProxyHandler({})).open(url + deed, timeout=PATIENCE).close()
    return None


def promised(events):
    """The pops that were shown, but for any since a warning that they cannot be saved."""
    pops, sure, failing = [], 0, False
    for event in events:
        if event.get("part") == "disk":
            failing = event["event"] == "warning"
        elif event["event"] in ("pop", "rolloff"):
            pops.append([event["event"], event["colour"], str(event.get("pop") or event["number"])])
        sure = sure if failing else len(pops)
    return pops[:sure]


def stored(state, scratch):
    """From a copy, so that the next start finds the files as the kill left them."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(state, scratch, ignore=shutil.ignore_patterns("*.sock"))
    with closing(sqlite3.connect(scratch / "games.sqlite3")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        lines = db.execute(
            "SELECT line FROM games JOIN entries ON game = id WHERE NOT imported "
            "AND line NOT LIKE 'move%' AND line != 'undo' ORDER BY id, number"
        )
        imported = db.execute("SELECT count(*) FROM games WHERE imported").fetchone()[0]
        return [line.split()[:3] for (line,) in lines], imported


@pytest.mark.slow
def test_every_pop_that_was_shown_is_there_afterwards(spawn, tmp_path):
    rng, state, tally, kept = Random(3), tmp_path / "state", Counter(), []
    for _ in range(ROUNDS):
        table = spawn(state, "--web", "0", program=HURRIED)
        url = table.expect("web")["url"]
        eventually(lambda table=table: promised(table.events))
        others = []
        for deed in rng.choices(DEEDS, k=rng.randint(1, 5)):
            others.append((deed, process := meddle(deed, table, url, state)))
            if process and rng.random() < 0.6:
                process.wait(PATIENCE)
            time.sleep(rng.uniform(0, 0.1))
        if rng.random() < 0.2:
            table.popen.terminate()
            time.sleep(rng.uniform(0, 0.05))
        table.kill()
        for deed, process in others:
            if process and rng.random() < 0.3:
                process.kill()
            tally[deed] += 1
            tally["games imported"] += bool(process) and process.wait() == 0 and deed == "import"
        shown = promised(table.events)
        expected, (kept, imported) = kept + shown, stored(state, tmp_path / "copy")
        assert kept[: len(expected)] == expected
        assert imported >= tally["games imported"]
        assert not list(state.glob("damaged-*"))
        tally["pops shown"] += len(shown)
        tally["disk faults"] += sum(
            e.get("part") == "disk" and "message" in e for e in table.events
        )
    print(tally)
    assert tally["disk faults"]
