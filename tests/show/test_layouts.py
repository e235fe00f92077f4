"""The panel, and the pixels' power switch."""

from itertools import product
from random import Random
from typing import get_args

import pytest

from firmware_host.config.load import load_settings, parse_settings
from firmware_host.config.settings import Lights
from firmware_host.doctor.rehearsal import Rehearsal
from firmware_host.doctor.strip_check import learn_strip
from firmware_host.errors import ConfigError, InputError
from firmware_host.rules.registry import built_in
from firmware_host.show.frames import milliamps
from firmware_host.show.panel import cells_of
from firmware_host.sim.world import World
from tests.support import ROOT, THREE_OUT, play_to_the_end

PANEL = ROOT / "hw/panel.toml"
SWITCHED = "pins.pixel_power = 25\ntiming.rest_minutes = 0.5"
WINDINGS = list(product(*(get_args(Lights.__annotations__[k]) for k in ("corner", "winding"))))


@pytest.mark.parametrize("edition", built_in(), ids=lambda edition: edition.name)
def test_a_whole_game_on_the_panel_keeps_to_the_budget(popdome, edition):
    cells = [cell for light in cells_of(edition.board) for cell in light]
    assert len(cells) == len(set(cells) & set(product(range(16), repeat=2)))
    table, drawn = popdome(edition.name, players="red:normal,blue:normal", config=PANEL), []
    table.on_frame(lambda: drawn.append(milliamps(table.pixels)))
    play_to_the_end(table, Random(1))
    assert len(table.pixels) == 256
    assert 256 < max(drawn) <= 700
    assert not table.events("warning")


@pytest.mark.parametrize(
    ("corner", "winding", "pixel"),
    [
        ("top-left", "rows", 16),
        ("top-left", "zigzag-rows", 31),
        ("top left", "columns", 1),
        ("Bottom-Right", "zigzag columns", 241),
    ],
)
def test_the_winding_places_a_peg(popdome, corner, winding, pixel):
    """Red's step 1 is in the first column and the second row."""
    config = f'[lights]\nlayout = "16×16"\ncorner = "{corner}"\nwinding = "{winding}"'
    table = popdome("classic", position=THREE_OUT, config=config)
    table.wait(3)
    red, green, blue = table.pixels[pixel]
    assert red > 5 * max(1, green, blue)


def learnt(built, builder=Rehearsal):
    settings = load_settings(PANEL)
    builder = builder(settings._replace(lights=settings.lights._replace(**built)))
    hardware = builder.world.hardware
    return learn_strip(settings, hardware.wire, hardware.open_header(float), builder)


@pytest.mark.parametrize(("corner", "winding"), WINDINGS)
def test_the_check_learns_any_winding_from_four_answers(capsys, corner, winding):
    built = {"corner": corner, "winding": winding, "order": "BRG"}
    assert learnt(built) == {f"lights.{key}": value for key, value in built.items()}
    assert capsys.readouterr().out.count("?") == 4


@pytest.mark.parametrize(("answer", "complaint"), [("Left, top", "wound so"), ("none", "DIN")])
def test_answers_that_no_panel_gives(answer, complaint):
    with pytest.raises(InputError, match=complaint):
        learnt({}, type("Stubborn", (Rehearsal,), {"_seen": lambda *_: answer}))


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('layout = "16x61"', "lights.layout: unknown layout"),
        ('layout = "16x16"\nbudget_ma = 250', "256 pixels need at least 281 mA"),
        (f'layout = "16x16"\nmap = {[*range(72, -1, -1)]}', "a panel has none"),
        (f'layout = "headache"\nmap = {[*range(72, -1, -1)]}', "must list 77 pixels"),
    ],
)
def test_a_layout_that_cannot_be(lines, complaint):
    with pytest.raises(ConfigError, match=complaint):
        parse_settings(f"[lights]\n{lines}", "config")


@pytest.mark.parametrize("name", ["panel", "pegs", "headache"])
def test_each_ready_config_plays_and_is_checked(cli, name):
    config = ("--config", ROOT / f"hw/{name}.toml")
    game = cli("sim", *config, "--demo", "--seed", 1, "--players", "red:normal,blue:normal")
    assert (game[0], "Game over" in game[1], "Warning" in game[1]) == (0, True, False)
    assert cli("check", "--sim", *config)[1].endswith("Every part works.\n")


def test_the_pixels_have_power_only_while_they_show_something(popdome, monkeypatch):
    sent, wire = [], World._wire
    monkeypatch.setattr(World, "_wire", lambda w, d: (sent.append((w.powered, any(d))), wire(w, d)))
    table = popdome("classic", config=SWITCHED)
    world = table._world
    for goes_dark in (lambda: table.wait(40), lambda: table.set("page", "off"), table.close):
        table.press()
        table.wait(2)
        assert world.powered
        goes_dark()
        assert (world.powered, sent[-1]) == (False, (True, False))
    assert all(powered for powered, _ in sent)
    assert not table.events("warning")


@pytest.mark.parametrize(
    ("feeds", "volts", "level"),
    [
        ("lights", 3.75, "ok"),
        ("lights", 3.66, "low"),
        ("lights", 3.46, "critical"),
        ("everything", 3.46, "ok"),
    ],
)
def test_a_pack_that_feeds_the_pixels_is_spent_at_their_least_voltage(popdome, feeds, volts, level):
    table = popdome(config=f'battery.feeds = "{feeds}"')
    table.set("battery", volts)
    table.wait(120)
    assert table.state["battery"]["level"] == level
