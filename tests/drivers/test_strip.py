import json
import subprocess
import sys
from pathlib import Path

import pytest

from firmware_host.config.settings import Pins
from firmware_host.drivers.machine import factory_name

BOARDS = {"902120": "ws281x", "a02082": "ws281x", "c03111": "ws281x", "d04170": "pio"}
BYTES = {"GRB": [2, 1, 3, 9, 9, 9], "RGB": [1, 2, 3, 9, 9, 9], "GRBW": [2, 1, 3, 0, 9, 9, 9, 0]}


@pytest.mark.parametrize("revision", BOARDS)
@pytest.mark.parametrize("order", BYTES)
def test_blinkas_pi_code_sends_the_frame_and_then_darkness(revision, order):
    program = [sys.executable, Path(__file__).with_name("fake_pi.py"), revision, order]
    frame, last = json.loads(subprocess.check_output(program))
    size = 73 * len(order)
    assert frame == [BOARDS[revision], 10, BYTES[order] + [0] * (size - len(BYTES[order]))]
    assert last == [BOARDS[revision], 10, [0] * size]


def test_a_pi_gets_lgpio_and_anything_else_mock_pins_unless_told(tmp_path, monkeypatch):
    assert factory_name(Pins(), tmp_path) == "mock"
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi 5 Model B Rev 1.0\0")
    assert factory_name(Pins(), tmp_path) == "lgpio"
    assert factory_name(Pins(factory="pigpio"), tmp_path) == "pigpio"
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "Mock")
    assert factory_name(Pins(factory="pigpio"), tmp_path) == "mock"
