"""config.txt, read as Raspberry Pi's documentation says that the firmware reads it."""

import pytest

from firmware_host.doctor.boot import read_boot
from firmware_host.doctor.clock import strip_needs
from firmware_host.doctor.overlays import taken_pins

ZERO_W, ZERO_2, THREE_PLUS, FOUR, FOUR_HUNDRED, CM4, FIVE = (
    f"Raspberry Pi {name} Rev 1.1"
    for name in (
        *("Zero W", "Zero 2 W", "3 Model B Plus", "4 Model B"),
        *("400", "Compute Module 4", "5 Model B"),
    )
)
MIN = "core_freq_min=500"


@pytest.fixture
def read(tmp_path):
    files = {
        "boot/firmware/right.txt": MIN.encode(),
        "boot/firmware/wrong.txt": b"\xef\xbb\xbfcore_freq_min=200\r\n",
        "boot/firmware/loop.txt": b"include loop.txt",
        "boot/firmware/filter.txt": b"[pi5]",
        "proc/device-tree/system/linux,revision": (0xC03114).to_bytes(4),
        "proc/device-tree/serial-number": b"10000000deadbeef\0",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    return lambda model, text: read_boot(tmp_path, model, text.replace(";", "\n"))


@pytest.mark.parametrize(
    ("model", "text", "needs"),
    [
        (FOUR_HUNDRED, f"[pi400];{MIN}", ""),
        (FOUR, f"[pi400];{MIN}", MIN),
        (CM4, f"[cm4];{MIN}", ""),
        (FOUR, f"[pi3];[pi4];{MIN}", ""),
        (FOUR, f"[none];[pi4];{MIN}", MIN),
        (FOUR, f"[tryboot];{MIN}", MIN),
        (FOUR, f"[board-type=0x11];{MIN}", ""),
        (FOUR, f"[board-type=0x14];{MIN}", MIN),
        (FOUR, f"[0xdeadbeef];{MIN}", ""),
        (FOUR, f"[0x12345678];[pi4];{MIN}", MIN),
        (FOUR, f"[gpio4=1];{MIN}", MIN),
        (FOUR, f"{MIN};[EDID=TV];core_freq_min=200", MIN),
        (FOUR, "include right.txt;include loop.txt;include missing.txt", ""),
        (FOUR, f"{MIN};include wrong.txt", MIN),
        (FOUR, f"{MIN};[pi3];include wrong.txt", ""),
        (FOUR, f"include filter.txt;{MIN}", MIN),
        (FOUR, f"{MIN};core_freq=250", "core_freq_min=250"),
        (FOUR, "core_freq=600;core_freq_min=600", ""),
        (FOUR, f"gpu_freq=600;{MIN}", "core_freq_min=600"),
        (FOUR, f"hdmi_enable_4kp60=1;{MIN}", "core_freq_min=550"),
        (FOUR, "force_turbo=1", ""),
        (THREE_PLUS, "[pi3+];core_freq=250", ""),
        (THREE_PLUS, "core_freq_min=400", ""),
        (THREE_PLUS, "core_freq=250;core_freq_min=500", "core_freq_min=250"),
        (ZERO_2, "[pi3];core_freq=250", "core_freq=250"),
        (ZERO_2, "[pi0w];core_freq=250", ""),
        (ZERO_W, "[pi02];core_freq=250", "core_freq=250"),
        (FOUR, f"{MIN};dtparam=audio=on,spi=off", "dtparam=spi=on"),
        (FOUR, f"{MIN};dtparam=spi=off;dtparam=i2c_arm,spi", ""),
    ],
)
def test_what_the_strip_still_needs_and_that_it_is_enough(read, model, text, needs):
    text = f"dtparam=spi=on;{text}"
    assert strip_needs(read(model, text), model) == needs.split()
    assert strip_needs(read(model, ";".join([text, "[all]", *needs.split()])), model) == []


@pytest.mark.parametrize(
    ("model", "text", "pins"),
    [
        (FOUR, "dtoverlay=gpio-ir,gpio_pin=17", [17]),
        (FOUR, "dtoverlay=gpio-ir:gpio_pin=17;dtoverlay=gpio-ir", [17, 18]),
        (FOUR, "dtoverlay=w1-gpio;dtparam=gpiopin=22", [22]),
        (FOUR, "dtoverlay=w1-gpio;dtoverlay=;dtparam=gpiopin=22", [4]),
        (FOUR, "[pi5];dtoverlay=gpio-fan;#dtoverlay=pwm", []),
        (FOUR, "dtoverlay=hifiberry-dac", [18, 19, 20, 21]),
        (FOUR, "dtparam=i2s=on;dtparam=i2s=off,i2c_arm;enable_uart=1", [2, 3, 14, 15]),
        (FOUR, "dtoverlay=audremap;dtoverlay=vc4-kms-v3d", [12, 13]),
        (FOUR, "dtoverlay=uart4,ctsrts", [8, 9, 10, 11]),
        (FIVE, "dtoverlay=uart4", [12, 13]),
    ],
)
def test_the_pins_that_overlays_take(read, model, text, pins):
    assert sorted(taken_pins(read(model, text), model)) == pins
