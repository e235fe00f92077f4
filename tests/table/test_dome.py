"""From edges on the dome's wire to pops."""

import re
from random import Random

import pytest

from tests.support import ONE_TO_WIN, THREE_OUT, TWO_AT_HOME, field

PIPS = range(60, 67)
UNGUARDED = "timing.guard_seconds = 0"


def edges(table, *times):
    """Alternately down and up, so many milliseconds from now."""
    began = table.now
    for count, at in enumerate(times):
        table.wait(began + at / 1000 - table.now)
        table.set("dome", "up" if count % 2 else "down")


def bouncing(table, settles, rng):
    began, other = table.now, "up" if settles == "down" else "down"
    table.set("dome", settles)
    for count, at in enumerate(sorted(rng.uniform(0, 0.02) for _ in range(2 * rng.randint(0, 5)))):
        table.wait(began + at - table.now)
        table.set("dome", settles if count % 2 else other)


@pytest.fixture
def table(popdome):
    table = popdome("classic", position=TWO_AT_HOME, dice="1,2,3,4,5", config=UNGUARDED)
    table.wait(2)
    return table


def test_the_lights_answer_at_once_and_the_pop_comes_with_the_release(table):
    assert {table.pixel(pip) for pip in PIPS} == {"off"}
    table.set("dome", "down")
    assert {table.pixel(pip) for pip in PIPS} == {"white"}
    table.wait(1)
    assert not table.events("pop")
    table.set("dome", "up")
    table.wait(0.03)
    assert field(table, "pop", "pop") == ["1"]
    assert [pip for pip in PIPS if table.pixel(pip) == "white"] == [63]


@pytest.mark.parametrize(
    ("times", "pops"),
    [
        ((0, 9), 0),
        ((0, 10), 1),
        ((0, 4, 8, 12, 16, 20), 0),
        ((0, 12, 19, 150), 1),
        ((0, 100, 103, 119), 1),
        ((0, 100, 115, 600), 1),
        ((0, 100, 499, 600), 1),
        ((0, 100, 500, 600), 2),
        ((0, 100, 300, 400, 520, 600), 2),
        ((0, 2990), 1),
    ],
)
def test_what_counts_as_a_press(table, times, pops):
    edges(table, *times)
    table.wait(1)
    assert len(table.events("pop")) == pops


def test_a_press_ends_an_animation_and_counts(popdome):
    table = popdome("classic", position="red=H,H,H,1 blue=H,H,H,H turn=red", dice="5,2")
    table.press()
    assert table.pixel("red 6") == "off"
    table.press()
    assert table.pixel("red 6") == "red"
    assert field(table, "pop", "colour") == ["red", "blue"]


@pytest.mark.parametrize("edition", ["classic", "r2d2", "trolls"])
@pytest.mark.parametrize("players", ["red,yellow", "red,green,blue", "red,green,yellow,blue"])
def test_a_whole_game_of_bouncing_contacts_loses_and_doubles_no_press(popdome, edition, players):
    table, rng = popdome(edition, players=players, config=UNGUARDED), Random(players)
    while table.phase != "over":
        if "wins!" in table.state["happened"]:
            table.wait(15)
        before = table.state
        bouncing(table, "down", rng)
        table.wait(rng.uniform(0.03, 0.4))
        bouncing(table, "up", rng)
        for stance in rng.choices(["standing", "fallen"], k=4):
            table.set("tilt", stance)
            table.wait(0.03)
        table.wait(rng.uniform(0.4, 3))
        # One turn for each press, except that the first stage of a hug only asks again.
        now = table.state
        turns = [int(re.search("-([0-9]+)", state["turn"])[1]) for state in (before, now)]
        asked_again = before["option"] and now["option"] and "Hug" in now["happened"]
        assert turns[1] - turns[0] in ((0, 1) if asked_again else (1,))
    assert sorted(table.events("over")[0]["ranking"]) == sorted(players.split(","))
    assert field(table, "pop", "position")[1:] == field(table, "played", "position")[:-1]


def test_the_highest_starts_and_only_those_tied_pop_again(popdome):
    table = popdome("r2d2", players="red,green,blue", dice="5,2,5,3,4,1")
    for _ in range(6):
        table.press(r2d2="standing")
    assert field(table, "rolloff", "colour") == ["red", "green", "blue", "red", "blue"]
    assert field(table, "pop", "colour") == ["blue"]


def test_in_trolls_the_first_named_is_youngest_and_starts(popdome):
    table = popdome("trolls", players="yellow,red")
    table.press()
    assert field(table, "pop", "colour") == ["yellow"]


def test_a_press_after_the_win_starts_the_same_setup_again(popdome):
    table = popdome("classic", position=ONE_TO_WIN, dice="1", rules=["quick-start"])
    table.press()
    assert field(table, "over", "ranking") == [["red", "blue"]]
    table.press()
    assert field(table, "start", "position")[1] == "red=H,H,H,0 blue=H,H,H,0 turn=red"


def test_the_lights_rest_and_the_waking_press_is_no_pop(table):
    table.wait(597)
    assert table.pixel("red corner") == "red"
    table.wait(2)
    assert set(table.pixels) == {(0, 0, 0)}
    table.press()
    assert table.pixel("red corner") == "red"
    assert not table.events("pop")
    table.press()
    assert table.events("pop")


def test_the_waking_press_takes_no_option(popdome):
    table = popdome("classic", position=THREE_OUT, dice="2")
    table.press()
    table.wait(700)
    table.press()
    assert not table.events("played")
    assert table.option == "move from 1 to 3"


def test_a_dome_that_stays_down_is_reported_and_never_pops(table):
    table.press(hold=40)
    assert ["stuck" in message for message in field(table, "warning", "message")] == [True]
    assert not table.events("pop")
    table.press()
    assert table.events("pop")


def test_try_me_shows_and_chatters_but_leaves_the_game(popdome):
    table = popdome("classic", players="red,blue:easy", position=THREE_OUT)
    table.set("switch", "tryme")
    table.wait(1)
    table.press()
    assert sum(table.pixel(light) != "off" for light in range(28)) >= 12
    table.press(hold=4)
    assert field(table, "sound", "name") == ["chatter"] * 2
    table.set("switch", "on")
    table.wait(3)
    assert (table.events("pop"), table.position, table.pixel("red 10")) == ([], THREE_OUT, "red")


def test_a_loose_wire_is_reported_once_and_play_goes_on(table):
    for count in range(30_000):
        table.set("dome", "up" if count % 2 else "down")
        table.wait(0.0001)
    table.wait(1)
    assert field(table, "warning", "message") == [
        "The dome wire is chattering. Look for a loose contact."
    ]
    table.press()
    assert len(table.events("pop")) == 1


@pytest.mark.parametrize("hertz", [8, 10, 15, 20, 24, 30, 50, 200])
@pytest.mark.parametrize("closed", [0.25, 0.5, 0.9])
def test_a_wire_faster_than_any_hand_is_warned_of_and_stops_counting(table, hertz, closed):
    if hertz < 15 and closed == 0.9:
        closed = 0.75  # a shorter gap is a bounce in one long press
    edges(
        table,
        *((cycle + part) * 1000 / hertz for cycle in range(20 * hertz) for part in (0, closed)),
    )
    assert ["dome wire is chattering" in text for text in field(table, "warning", "message")] == [
        True
    ]
    pops = len(table.events("pop"))
    assert (pops <= 3, table.option) == (True, None)
    table.wait(3)
    table.press()
    assert len(table.events("pop")) == pops + 1


def test_a_child_drumming_on_a_bouncy_dome_is_no_loose_wire(table):
    rng = Random(1)
    for _ in range(200):
        for settles in ("down", "up"):
            began = table.now
            bouncing(table, settles, rng)
            table.wait(began + rng.uniform(0.06, 0.12) - table.now)
    assert not table.events("warning")
