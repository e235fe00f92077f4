"""The installed service, from the kernel's GPIO edges to its SPI bus."""

import json
from random import Random

from virtual_pi.table import configure, eventually, is_lit, pixels, press, status

SHORT_GAME = """
players = ["red", "blue"]
timing = { double_hit_ms = 0, guard_seconds = 0, hop_seconds = 0.1 }
house_rules = { quick_start = true, loose_finish = true }
"""


def shows(strip, position):
    """By the numbers printed on the board: each peg's light has its colour, and no other does."""
    wanted = {}
    for word in position.split()[:2]:
        colour, places = word.split("=")
        corner = {"red": 0, "blue": 3}[colour]
        for place in places.split(","):
            if place.startswith("F"):
                wanted[28 + 4 * corner + int(place[1]) - 1] = colour
            elif place != "H":
                wanted[(7 * corner + int(place)) % 28] = colour
    seen = {
        light: ("red", "green", "blue")[rgb.index(max(rgb))]
        for light, rgb in enumerate(strip[:44])
        if any(rgb)
    }
    return len(strip) == 73 and seen == wanted


def test_a_whole_game_from_kernel_edges_to_the_strip(switch_on):
    pi, rng = switch_on(), Random(1)
    configure(pi, SHORT_GAME)
    stood = looks = 0
    for presses in range(3000):
        table = eventually(lambda: (now := status(pi))["phase"] != "settling" and now)
        if table["phase"] == "over":
            break
        if table["phase"] == "pop" and "who starts" not in table["todo"] and presses % 3 == 0:
            eventually(lambda: shows(pixels(pi), status(pi)["position"]))
            looks += 1
        stands = rng.random() < 0.5
        stood += stands
        press(pi, stands)
    assert "F1,F2,F3,F4" in table["position"]
    assert (table["faults"], table["pins"], looks > 2) == ([], "lgpio", True)
    assert abs(table["battery"]["volts"] - 4.5) < 0.02
    history = json.loads(pi.run("popdome history --json"))
    assert [game["result"] for game in history["games"]] in (["Red wins!"], ["Blue wins!"])
    assert stood >= history["r2d2"]["standing"] > 0 < history["r2d2"]["fallen"]
    pi.run("systemctl stop popdome")
    assert not is_lit(pi)


def test_the_panel_and_the_pixels_power_switch(switch_on):
    pi = switch_on()

    def powered():
        return pi.run("cat /sys/devices/platform/header/gpiochip*/sim_gpio25/value").strip() == "1"

    configure(pi, 'pins.pixel_power = 25\nlights.layout = "16x16"\ntiming.rest_minutes = 0.5')
    eventually(lambda: is_lit(pi))
    assert (len(pixels(pi)), powered()) == (256, True)
    eventually(lambda: not powered())
    assert (status(pi)["phase"], is_lit(pi)) == ("rest", False)
    press(pi)
    eventually(lambda: powered() and is_lit(pi))
    pi.run("systemctl stop popdome")
    assert not powered()
    assert not is_lit(pi)
    assert "popdome:" not in pi.run("journalctl -b -u popdome -o cat")  # no error from popdome dark
