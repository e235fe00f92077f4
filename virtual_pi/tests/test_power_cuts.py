"""QEMU and its disk's cache are killed in mid-play. POPDOME_PI_CUTS says how often."""

import json
import os
import threading
from contextlib import suppress
from random import Random

from virtual_pi.table import configure, press, status

CUTS = int(os.environ.get("POPDOME_PI_CUTS", 3))
# The unit as it is, but that its events go straight to the host.
REPORT = """
mkdir /etc/systemd/system/popdome.service.d
cat >/etc/systemd/system/popdome.service.d/report.conf <<END
[Unit]
After=agent.service dev-virtio\\\\x2dports-serial.device
Wants=dev-virtio\\\\x2dports-serial.device
[Service]
ExecStart=
ExecStart=/usr/bin/env popdome run --config /etc/popdome/config.toml --json
StandardOutput=file:/dev/virtio-ports/serial
StandardError=journal
END
systemctl daemon-reload
"""
STORED = """python3 -S -c "
import json, sqlite3
db = sqlite3.connect('file:/var/lib/popdome/games.sqlite3?mode=ro', uri=True)
assert db.execute('PRAGMA integrity_check').fetchall() == [('ok',)]
print(json.dumps([line for line, in db.execute('SELECT line FROM entries ORDER BY game, number')]))
" """


def play_until_cut(pi, rng):
    """The pops that the table showed."""
    shown, serial = [], pi.serial.dup()
    enough, pops = threading.Event(), rng.randint(2, 6)

    def watch():
        with serial, serial.makefile() as lines, suppress(ValueError, ConnectionError):
            for event in map(json.loads, lines):
                if event["event"] in ("pop", "rolloff"):
                    pop = event.get("pop", event.get("number"))
                    shown.append(f"{event['event']} {event['colour']} {pop}")
                if len(shown) >= pops:
                    enough.set()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    for _ in range(200):
        if not enough.is_set():
            press(pi)
    cut = threading.Timer(rng.uniform(0, 0.5), pi.cut_power)
    cut.start()
    with suppress(ConnectionError, ValueError):
        while True:
            press(pi)
    pi.pull_the_plug()
    watcher.join()
    assert len(shown) >= pops
    return shown


def lost_in_cuts(pi, cuts):
    pi.run(REPORT)
    timing = "timing = { double_hit_ms = 0, guard_seconds = 0 }"
    configure(pi, f'edition = "classic"\nplayers = ["red", "blue"]\n{timing}')
    pi.run("sync")
    rng, kept, total = Random(7), [], 0
    for _ in range(cuts):
        shown = play_until_cut(pi, rng)
        pi.switch_on()
        assert status(pi)["faults"] == []
        expected = kept + shown
        kept = [line for line in json.loads(pi.run(STORED)) if not line.startswith("move")]
        if kept[: len(expected)] != expected:
            return True
        total += len(shown)
    assert "damaged" not in pi.run("ls /var/lib/popdome")
    print(f"{cuts} cuts; {total} pops shown, and none lost")
    return False


def test_every_pop_that_was_shown_outlives_the_power(switch_on):
    assert not lost_in_cuts(switch_on(), CUTS)


def test_the_same_cuts_do_lose_pops_when_sqlite_does_not_sync(switch_on):
    pi = switch_on()
    store = "/opt/popdome/venv/lib/python3*/site-packages/firmware_host/store/schema.py"
    pi.run(f"sed -i 's/synchronous = FULL/synchronous = OFF/' {store}")
    assert lost_in_cuts(pi, 3)
