"""SIGKILL at random moments, and files cut short. POPDOME_KILLS=1000 runs the long version."""

import os
import shutil
import sys
import time
from pathlib import Path
from random import Random

import pytest

from firmware_host.game.game import Game
from firmware_host.store.store import Store

KILLS = int(os.environ.get("POPDOME_KILLS", 20))
HURRIED = [sys.executable, Path(__file__).with_name("hurried_table.py")]


def stored_games(state, scratch, first=1):
    """Read from a copy, so that the next start finds the files just as the kill left them."""
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(state, scratch, ignore=shutil.ignore_patterns("*.sock"))
    with Store(scratch) as store:
        return [store.game(number) for number in range(first, store.count() + 1)]


def pops(games):
    return [
        (str(entry.colour), entry.value)
        for game in games
        for entry in game.entries
        if entry.kind in ("pop", "rolloff")
    ]


def killed_table(spawn, state, rng):
    table = spawn(state, program=HURRIED)
    start = table.expect("start")
    time.sleep(rng.uniform(0, 0.25))
    table.kill()
    return start, table.events


@pytest.mark.slow
def test_after_a_kill_every_reported_pop_is_there_and_none_is_rolled_again(spawn, tmp_path):
    rng, state = Random(1), tmp_path / "state"
    last, number, total = [], 1, 0
    for _ in range(KILLS):
        start, events = killed_table(spawn, state, rng)
        if last and not last[0].ranking:
            was = last[0].state
            assert (start["resumed"], start["position"]) == (True, str(was.position))
            assert start.get("pop") == (was.pop and str(was.pop))
        assert not [event for event in events if event["event"] == "warning"]
        reported = [
            (event["colour"], str(event.get("pop") or event["number"]))
            for event in events
            if event["event"] in ("pop", "rolloff")
        ]
        games = stored_games(state, tmp_path / "copy", number)
        known = pops(last) + reported
        assert pops(games)[: len(known)] == known
        last, number, total = games[-1:], number + len(games) - 1, total + len(reported)
    assert total > KILLS


@pytest.mark.slow
def test_after_a_cut_the_table_starts_on_a_position_that_the_game_had(spawn, popdome, tmp_path):
    rng, state = Random(2), tmp_path / "state"
    for _ in range(6):
        killed_table(spawn, state, rng)
        if rng.random() < 0.5:
            Store(state).close()  # folds the log into the file
    killed_table(spawn, state, rng)
    had = set()
    for game in stored_games(state, tmp_path / "copy"):
        replayed = Game(game.setup)
        had.add(str(replayed.state.board))
        for entry in game.entries:
            replayed.apply(entry)
            had.add(str(replayed.state.board))
    resumed = 0
    for _ in range(5 * KILLS):
        cut = Path(
            shutil.copytree(state, tmp_path / "cut", ignore=shutil.ignore_patterns("*.sock"))
        )
        for file in rng.sample(sorted(cut.glob("games.*")), rng.randint(1, 3)):
            length = rng.randrange(file.stat().st_size)
            os.truncate(file, rng.choice((length, length, length // 4096 * 4096, 0)))
        table = popdome("r2d2", players="red,green:normal,blue", state=cut)
        assert table.position in had
        resumed += table.events("start")[0]["resumed"]
        table.wait(5)
        table.press()
        assert "disk" not in [warning.get("part") for warning in table.events("warning")]
        table.close()
        shutil.rmtree(cut)
    assert resumed > KILLS
