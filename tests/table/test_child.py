"""Presses as a child makes them: on the pins, with no fixture to wait for the right moment."""

import json
import os
from random import Random

import pytest

from firmware_host.testing import MockTable
from tests.support import ONE_TO_WIN, ROOT, THREE_OUT, field, lines_of_json, stalled

CHILDREN = int(os.environ.get("POPDOME_CHILDREN", 60))
HOPS = "red=H,H,H,3 blue=H,H,H,3 turn=red"
CHOICE = "red=H,H,3,10 blue=H,H,H,3 turn=red"


def press(table, at=None, hold=0.1, button="dome"):
    table.wait(0 if at is None else at - table.now)
    table.set(button, "down")
    table.wait(hold)
    table.set(button, "up")
    table.wait(0.03)


def menu(table, *answers):
    table.press(hold=3.2)
    for answer in answers:
        table.choose(answer)


@pytest.mark.parametrize("guard", [1.2, 0])
@pytest.mark.parametrize(
    ("position", "die"), [(HOPS, "electronic"), (CHOICE, "electronic"), (CHOICE, "real")]
)
def test_a_second_press_counts_only_with_no_guard(popdome, position, die, guard):
    config = f'die = "{die}"\ntiming.guard_seconds = {guard}'
    table = popdome("classic", position=position, dice="5,4", config=config)
    press(table, 2)
    turn = table.state["turn"]
    press(table, 2.7)
    assert (table.state["turn"] == turn) == bool(guard) == bool(table.events("early"))
    if guard:
        assert [table.pixel(f"pip {n}") != "off" for n in range(1, 8)] == [0, 0, 1, 1, 1, 0, 0]


def test_an_early_press_hurries_the_animation_and_never_prolongs_the_guard(popdome):
    table = popdome("classic", position=HOPS, dice="5,4")
    for at in (2, 2.7, 3.2):
        press(table, at)
    table.wait(3.52 - table.now)
    assert table.pixel("blue corner") == "blue"
    press(table, 3.55)
    assert field(table, "pop", "colour") == ["red", "blue"]


def test_the_first_option_can_be_taken_once_the_guard_is_over(popdome):
    table = popdome("classic", position=CHOICE, dice="5")
    press(table, 2)
    press(table, 3.9)
    assert field(table, "played", "moves") == [["red 3>8"]]


def test_a_press_that_went_down_in_a_computers_turn_does_not_pop(popdome):
    position = "red=H,H,H,H blue=H,H,H,H turn=blue"
    table = popdome("classic", players="blue:easy", position=position, dice="2,3")
    press(table, 1.5, hold=2.5)
    assert field(table, "pop", "colour") == ["blue"]


def test_a_press_waits_for_what_a_slow_disk_holds_back(popdome, tmp_path):
    table = popdome("classic", position=CHOICE, dice="5", state=tmp_path)
    with stalled("disk"):
        press(table, 2)
        press(table, 3.6)
    table.wait(1)
    assert (table.phase, field(table, "pop", "pop")) == ("choose", ["5"])


@pytest.mark.parametrize("edition", ["classic", "r2d2", "trolls"])
def test_a_child_who_presses_every_half_second_finishes_a_game(popdome, edition):
    table = popdome(edition, players="red,green:easy,blue")
    for count in range(12_000):
        press(table, count / 2)
        if table.phase == "over":
            return
    pytest.fail("the game did not end")


@pytest.mark.parametrize("others", ["", "green=H,H,H,1"])
def test_a_win_is_announced_at_once_and_shown_whatever_is_pressed(popdome, others):
    table = popdome("classic", position=f"{ONE_TO_WIN} {others}", dice="1")
    press(table, 2)
    assert field(table, "won", "text") == ["Red wins!"]
    turn = table.state["turn"]
    for at, hold, button in (
        (2.7, 0.1, "dome"),
        (3.5, 0.7, "next"),
        (5, 4, "dome"),
        (10, 0.1, "dome"),
    ):
        press(table, at, hold, button)
        assert (table.state["turn"], table.pixel("blue corner") in ("red", "off")) == (turn, True)
    press(table, 11.1)
    assert table.state["turn"] != turn


def test_computers_that_are_left_finish_quickly(popdome):
    position = "red=27,F2,F3,F4 green=H,H,H,H yellow=H,H,H,H blue=H,H,H,H turn=red"
    players = "green:easy,yellow:easy,blue:easy"
    table = popdome("classic", position=position, players=players, dice="1", config='pegs="real"')
    table.press()
    table.wait(90)
    assert field(table, "over", "ranking")[0][0] == "red"


def test_no_child_who_leans_and_then_presses_at_random_ends_the_game():
    asked = 0
    for seed in range(CHILDREN):
        rng, table = Random(seed), MockTable("classic", position=THREE_OUT, seed=seed)
        press(table, 2, rng.uniform(3.1, 8))
        for _ in range(10):
            press(table, table.now + rng.uniform(0.1, 5), rng.uniform(0.05, 1.5))
            asked += table.option == "hold the dome to confirm"
        assert (len(table.events("start")), table.events("off")) == (1, [])
        table.close()
    assert asked > CHILDREN / 10


def test_a_hold_replaces_the_game_and_the_menu_brings_it_back_after_a_power_cut(popdome, tmp_path):
    table = popdome("classic", position=CHOICE, dice="5", state=tmp_path)
    table.press()
    menu(table, "same players again")
    table.wait(1.3)
    press(table, hold=2.9)
    assert (table.phase, len(table.events("start"))) == ("choose", 1)
    menu(table, "same players again")
    table.wait(1.3)
    press(table, hold=3.2)
    table.wait(5)
    assert (table.position, table.events("rolloff")) == ("red=H,H,H,H blue=H,H,H,H turn=red", [])
    for _ in range(2):
        table.close()
        table = popdome(state=tmp_path)
        if table.position != CHOICE:
            menu(table, "bring back the last game")
        assert (table.position, table.state["pop"]) == (CHOICE, "5")
    assert len(table.events("start")) == 1


def test_resume_by_number_when_the_table_is_off_and_when_it_runs(popdome, cli, spawn, tmp_path):
    for position in (CHOICE, HOPS, ONE_TO_WIN):
        table = popdome("classic", position=position, dice="1", state=tmp_path)
        table.press()
        table.close()
    for game, complaint in ((3, "is over"), (9, "no game 9")):
        status, _, said = cli("resume", game, "--state", tmp_path)
        assert (status, complaint in said) == (2, True)
    assert cli("resume", 1, "--state", tmp_path)[0] == 0
    running = spawn("run", "--state", tmp_path)
    assert running.expect("start")["position"] == CHOICE
    assert cli("resume", 3, "--state", tmp_path)[0] == 2
    assert cli("resume", 2, "--state", tmp_path)[1] == "Game 2 is back on the table.\n"
    back = running.expect("start")
    running.kill()
    assert popdome(state=tmp_path).position == back["position"] != CHOICE
    assert json.loads(cli("history", "--json", "--state", tmp_path)[1])["count"] == 3


def test_switching_off_takes_a_hold_and_darkens_the_table(popdome):
    table = popdome("classic", position=CHOICE)
    menu(table, "switch off")
    assert not table.events("off")
    table.wait(1.3)
    press(table, hold=3.2)
    press(table, table.now + 1)
    assert (table.phase, len(table.events("off")), set(table.pixels)) == ("off", 1, {(0, 0, 0)})
    press(table, table.now + 30)
    assert (table.phase, table.position) == ("pop", CHOICE)


def test_with_the_menu_locked_a_lean_is_only_a_press(popdome):
    table = popdome("classic", position=HOPS, dice="2", config="menu_lock = true")
    press(table, 2, hold=5)
    assert (field(table, "pop", "pop"), table.events("asked")) == (["2"], [])


def test_it_calls_less_and_less_often(popdome):
    table = popdome("classic", position=HOPS)
    table.wait(9.1)
    assert table.pixel("red H") == "white"
    table.wait(500)
    assert field(table, "call", "t") == [9, 25, 57, 121, 249, 505]
    assert field(table, "sound", "name") == ["call"] * 6


def test_the_roll_off_does_not_look_like_a_turn(popdome):
    table = popdome("classic", players="red,blue", dice="3")
    table.press()
    table.wait(2)
    assert [table.pixel(f"red {step}") for step in range(5)] == ["red"] * 3 + ["white"] * 2


def test_real_pegs_wait_for_each_move_that_has_to_be_copied(popdome, tmp_path):
    position, config = "red=H,H,3,10 blue=H,H,H,15 turn=red", 'pegs = "real"'
    table = popdome(
        "classic", position=position, players="blue:easy", dice="5,2", config=config, state=tmp_path
    )
    table.press()
    table.choose("from 3 to 8")
    table.wait(60)
    assert {table.pixel("red 8"), table.pixel("blue H4")} <= {"red", "white", "blue"}
    assert (table.phase, len(table.events("pop"))) == ("copy", 1)
    table.press()
    table.wait(60)
    table.set("page", "undo")
    table.wait(5)
    assert field(table, "copy", "moves") == [["red 3>8", "blue 15>H"], ["red 8>3", "blue H>15"]]
    table.press()
    table.choose("from 10")
    table.wait(60)
    assert field(table, "copy", "moves")[2:] == [["blue 15>17"]]
    assert (table.pixel("blue 15"), table.pixel("blue 17") != "off") == ("blue", True)
    table.close()
    assert popdome(config=config, state=tmp_path).phase == "copy"


@pytest.mark.parametrize(("button", "hold"), [("next", 0.8), ("ok", 0.1)])
def test_next_and_ok_choose_without_shaking_the_die(popdome, button, hold):
    table = popdome("classic", position=CHOICE, dice="5", config="pins.ok = 25")
    press(table, 2)
    press(table, 2.5, button="next")
    press(table, 4, hold, button)
    press(table, 9, hold, button)
    assert (field(table, "played", "moves"), len(table.events("shaken"))) == ([["red 10>15"]], 1)


def test_an_entry_that_is_undone_leaves_the_fairness_figures(popdome, cli, tmp_path):
    table = popdome("r2d2", position=HOPS, config='die = "real"', state=tmp_path)
    table.press()
    for line in ("die 2", "undo", "die 5"):
        table.set("page", line)
    history = json.loads(cli("history", "--json", "--state", tmp_path)[1])
    assert history["dice"]["real"]["counts"] == [0, 0, 0, 0, 1, 0]
    assert history["r2d2"] == {"standing": 0, "fallen": 1}


def test_trolls_says_to_look_at_both_dice_first(popdome):
    table = popdome("trolls", config='die = "real"')
    table.press()
    assert "look at both dice" in table.state["todo"]


@pytest.mark.parametrize("palette", ["standard", "colour-blind"])
def test_marked_spaces_look_like_no_peg(popdome, palette):
    config = f'lights.palette = "{palette}"\ncolours.red = "#ff8000"'
    table = popdome("trolls", rules=["warp", "double-trouble"], config=config)
    seen = set()
    for _ in range(3):
        table.wait(1.05)
        assert [table.pixel(step) for step in (2, 3, 5)] == ["white", "other", "other"]
        seen.add(table.pixels[3])
    assert (len(seen), table.pixels[0]) == (2, (55, 12, 0))


def test_a_single_timing_overrides_the_pace(popdome):
    table = popdome(
        "classic", position=CHOICE, config='pace = "small child"\ntiming.guard_seconds = 0'
    )
    press(table, 2)
    press(table, 2.7, button="next")
    assert table.state["settings"]["pace"] == "small-child"
    menu(table)
    table.wait(5)
    lit = field(table, "option", "t")
    assert lit[-1] - lit[-2] == pytest.approx(2)


@pytest.mark.parametrize("name", ["classic", "r2d2", "trolls"])
def test_a_recording_of_the_first_release_replays_to_the_same_game(cli, name):
    folder = ROOT / "tests/sim/recordings-1"
    events = lines_of_json(cli("sim", "--json", "--script", folder / f"{name}.txt")[1])
    played = [e["position"] for e in events if e["event"] in ("start", "played", "undone")]
    assert played == (folder / f"{name}.positions").read_text().splitlines()
