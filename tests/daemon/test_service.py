"""The real process, as systemd would run it."""

import json
import signal
import socket
import sys
from pathlib import Path

import pytest

from tests.support import PATIENCE, eventually

PROBED = [sys.executable, Path(__file__).with_name("probed_table.py")]


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
        link.bind("notify")
        link.settimeout(PATIENCE)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        yield link


def until(link, message):
    while link.recv(100) != message:
        pass


def test_ready_means_that_a_press_counts_and_sigterm_darkens_and_silences(spawn, systemd):
    table = spawn("run", "--edition", "classic", program=PROBED)
    assert systemd.recv(100) == b"READY=1"
    table.popen.send_signal(signal.SIGUSR1)
    table.expect("rolloff")
    table.popen.send_signal(signal.SIGTERM)
    status, last_words = table.finish()
    assert (status, last_words.splitlines()[-1]) == (0, "dark: True, silent: True")
    assert systemd.recv(100) == b"STOPPING=1"


def test_the_watchdog_is_fed_until_the_loop_hangs(spawn, systemd):
    table = spawn("run", env={"WATCHDOG_USEC": "90000"}, program=PROBED)
    for _ in range(5):
        until(systemd, b"WATCHDOG=1")
    table.popen.send_signal(signal.SIGUSR2)
    until(systemd, b"HANGING")
    systemd.settimeout(0.5)
    with pytest.raises(TimeoutError):
        systemd.recv(100)
    assert table.popen.poll() is None


def test_no_ready_when_it_cannot_start(spawn, systemd):
    Path("bad.toml").write_text("die = 6")
    assert spawn("run", "--config", "bad.toml").finish()[0] == 78
    systemd.setblocking(False)
    with pytest.raises(BlockingIOError):
        systemd.recv(100)


def test_a_crash_darkens_the_strip_and_is_one_plain_message(spawn):
    table = spawn("run", program=PROBED)
    table.expect("battery")
    table.popen.send_signal(signal.SIGALRM)
    status, complaint = table.finish()
    assert status == 1
    assert "the table failed: ZeroDivisionError" in complaint
    assert "Traceback" not in complaint
    assert complaint.endswith("dark: True, silent: True\n")


def test_sighup_takes_a_good_config_and_keeps_the_old_one_over_a_bad_one(spawn, tmp_path):
    config = tmp_path / "c.toml"
    config.write_text("")
    table = spawn("sim", "--config", config, "--frames")
    table.expect("battery")
    config.write_text("[lights]\nbrightness = 7")
    table.popen.send_signal(signal.SIGHUP)
    assert "Keeping the old config" in table.expect("warning")["message"]
    config.write_text("[lights]\nbrightness = 0.3\n[pins]\ndome = 4")
    table.popen.send_signal(signal.SIGHUP)
    assert "need a restart" in table.expect("warning")["message"]
    eventually(
        lambda: any(event.get("pixels", [0] * 45)[44] == "#120000" for event in table.events)
    )


def test_status_says_what_the_running_table_is_doing(spawn, cli, tmp_path):
    state = tmp_path / ("long" * 30)
    assert cli("status", "--state", state)[0] == 1
    table = spawn("run", "--state", state, "--edition", "trolls")
    table.expect("battery")
    status, out, _ = cli("status", "--state", state)
    assert status == 0
    assert "Red, press the dome." in out
    assert json.loads(cli("status", "--state", state, "--json")[1])["process"] == table.popen.pid


def test_off_a_pi_run_says_that_it_uses_mock_pins_and_does_not_load_the_page(spawn):
    table = spawn("run", env={"PYTHONPROFILEIMPORTTIME": "1"})
    table.expect("battery")
    table.popen.send_signal(signal.SIGINT)
    status, said = table.finish()
    assert status == 0
    assert "uses mock pins" in said
    assert "gpiozero" in said
    assert not any(name in said for name in ("aiohttp", "tomlkit", "tqdm", "segno"))


def test_the_journal_gets_priorities_and_no_line_for_each_pop(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("JOURNAL_STREAM", "8:1")
    (tmp_path / "s").write_text("1 dome down\n1.1 dome up\n2 dome down\n40 dome up")
    lines = cli("sim", "--script", tmp_path / "s")[1].splitlines()
    assert [line[:12] for line in lines] == ["<6>A new gam", "<6>Battery o", "<4>Warning: "]
