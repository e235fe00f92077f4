"""A part that fails is reported once, retried with back-off, and stops nothing else."""

from itertools import pairwise

import pytest
from gpiozero.pins.mock import MockPWMPin, MockSPISelectPin

from firmware_host.sim.world import World
from tests.support import TWO_AT_HOME, field, stalled

WIRES = {
    "strip": (World, "_wire"),
    "buzzer": (MockPWMPin, "_set_frequency"),
    "battery ADC": (MockSPISelectPin, "_set_state"),
}


@pytest.mark.parametrize("part", WIRES)
@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_broken_part(popdome, monkeypatch, part, from_the_start):
    owner, name = WIRES[part]
    working, tries, broken, tables = getattr(owner, name), [], [from_the_start], []

    def wire(self, value):
        if broken[0] and value is not None:
            tries.extend(table.now for table in tables)
            raise OSError("the wire is loose")
        return working(self, value)

    monkeypatch.setattr(owner, name, wire)
    table = popdome("classic", position=TWO_AT_HOME, dice="1,2,3")
    tables.append(table)
    broken[0] = True
    for _ in range(3):
        table.press()
    table.wait(300)
    assert field(table, "pop", "pop") == ["1", "2", "3"]
    assert field(table, "warning", "message") == [
        f"The {part} failed: the wire is loose. Trying again shortly."
    ]
    gaps = [later - earlier for earlier, later in pairwise(sorted(set(tries)))]
    assert gaps[-4:] == pytest.approx([32, 60, 60, 60])
    broken[0] = False
    table.wait(61)
    assert field(table, "recovered", "part") == [part]
    sounds = len(table.events("sound"))
    table.press()
    assert table.pixel("red H") == "red"
    assert len(table.events("sound")) > sounds
    assert table.events("battery")


def test_a_slow_strip_is_sent_only_the_newest_frame(popdome):
    table = popdome("classic", position="red=H,H,H,1 blue=H,H,H,H turn=red", dice="5")
    table.wait(2)
    frames = []
    table.on_frame(lambda: frames.append(table.pixels))
    with stalled("lights"):
        table.press()
        table.wait(5)
        assert table.events("played")
    assert len(frames) == 1
    assert (table.pixel("red 6"), table.pixel("red 1")) == ("red", "off")


def test_only_the_dome_and_the_lights_need_be_wired(popdome):
    optional = "tilt next switch_tryme switch_off buzzer adc_clock adc_mosi adc_miso adc_select"
    table = popdome(
        position=TWO_AT_HOME, config="".join(f"pins.{name} = false\n" for name in optional.split())
    )
    table.set("switch", "tryme")
    table.press()
    assert {event["event"] for event in table.events()} == {"start", "shaken", "pop", "played"}
