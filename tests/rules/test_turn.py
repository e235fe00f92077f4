"""The moves of a turn, as opposed to where it ends."""

import pytest

from firmware_host.rules import Rules


def turn_of(names, position, pop, pick=None):
    edition, *house = names.split()
    rules = Rules(edition, house)
    return rules.turn(rules.position(position), pop, pick)


@pytest.mark.parametrize(
    ("names", "pegs", "pop", "moves"),
    [
        ("classic", "red=H,H,H,2 green=H,H,H,H", "6", "enter H>0, count 2>8"),
        ("classic warp", "red=H,H,H,2 green=H,H,H,H", "3", "warp 2>19"),
        ("trolls", "red=H,H,H,0 green=H,H,H,0", "1+hug", "count 0>1, hug 0~green:0"),
        ("trolls", "red=H,H,4,F1 green=H,H,4,F1", "1+hug", "count 4>5, hug 4~green:4"),
        ("trolls", "red=H,H,H,H green=H,H,H,4", "1+hug", ""),
        ("trolls", "red=H,H,H,0 green=H,H,H,4 diamond=red", "1+diamond", "count 0>1"),
        ("trolls", "red=H,H,H,0 green=H,H,H,0", "1+delta", ""),
        ("trolls", "red=H,27,F3,F4 green=H,H,H,H", "1", "count 27>F2"),
    ],
)
def test_each_move_is_listed_once_with_its_kind(names, pegs, pop, moves):
    turn = turn_of(names, f"{pegs} turn=red", pop)
    assert ", ".join(f"{move.kind} {move}" for move in turn.legal_moves) == moves


def test_pick_is_asked_only_where_there_is_a_choice():
    asked = []

    def last(turn):
        asked.append(list(map(str, turn.legal_moves)))
        assert turn.outcomes()
        return turn.legal_moves[-1]

    turn = turn_of("r2d2", "red=H,H,H,2 blue=H,H,H,H turn=red", "4+r2", last)
    assert asked == [["H>0", "2>8"]]
    assert turn.done
    assert str(turn.position) == "red=H,H,H,12 blue=H,H,H,H turn=red"


def test_a_pass_moves_nothing_even_with_no_peg_in_home():
    turn = turn_of("trolls", "red=5,F2,F3,F4 green=H,H,H,1 turn=red diamond=green", "3+hug")
    assert str(turn.play("pass").position).startswith("red=5,F2,F3,F4 green=H,H,H,1 turn=green")


def test_the_last_position_has_no_tries_left_over():
    turn = turn_of("classic three-tries", "red=27,F2,F3,F4 blue=H,H,H,H turn=red tries=1", 1)
    assert turn.outcomes() == [Rules("classic").position("red=F1,F2,F3,F4 blue=H,H,H,H turn=none")]
