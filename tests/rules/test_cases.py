"""Worked cases of the three rulebooks."""

import pytest

from firmware_host.rules import Rules


def ends(edition, position, pop):
    rules = Rules(edition)
    return [str(end) for end in rules.turn(rules.position(position), pop).outcomes()]


def test_classic_no_number_but_6_leaves_home():
    assert ends("classic", "red=H,H,H,H blue=H,H,H,H turn=red", "5") == [
        "red=H,H,H,H blue=H,H,H,H turn=blue"
    ]


def test_classic_a_6_enters_and_earns_a_pop():
    assert ends("classic", "red=H,H,H,H blue=H,H,H,H turn=red", "6") == [
        "red=H,H,H,0 blue=H,H,H,H turn=red"
    ]


def test_classic_a_6_offers_entering_or_moving():
    assert ends("classic", "red=H,H,H,2 blue=H,H,H,H turn=red", "6") == [
        "red=H,H,0,2 blue=H,H,H,H turn=red",
        "red=H,H,H,8 blue=H,H,H,H turn=red",
    ]


def test_classic_own_peg_on_start_bars_the_way_out():
    assert ends("classic", "red=H,H,H,0 blue=H,H,H,H turn=red", "6") == [
        "red=H,H,H,6 blue=H,H,H,H turn=red"
    ]


def test_classic_entering_sends_an_opponent_home():
    assert ends("classic", "red=H,H,H,H blue=H,H,H,7 turn=red", "6") == [
        "red=H,H,H,0 blue=H,H,H,H turn=red"
    ]


def test_classic_landing_sends_an_opponent_home():
    assert ends("classic", "red=H,H,H,5 green=H,H,H,1 turn=red", "3") == [
        "red=H,H,H,8 green=H,H,H,H turn=green"
    ]


def test_classic_jumping_an_opponent_leaves_it():
    assert ends("classic", "red=H,H,H,5 green=H,H,H,1 turn=red", "4") == [
        "red=H,H,H,9 green=H,H,H,1 turn=green"
    ]


def test_classic_a_peg_cannot_land_on_its_own_colour():
    assert ends("classic", "red=H,H,5,8 green=H,H,H,H turn=red", "3") == [
        "red=H,H,5,11 green=H,H,H,H turn=green"
    ]


def test_classic_a_3_jumps_f1_and_f2():
    assert ends("classic", "red=H,27,F1,F2 green=H,H,H,H turn=red", "3") == [
        "red=H,27,F2,F4 green=H,H,H,H turn=green",
        "red=H,F1,F2,F3 green=H,H,H,H turn=green",
    ]


def test_classic_a_4_jumps_f1_and_f2():
    assert ends("classic", "red=H,27,F1,F2 green=H,H,H,H turn=red", "4") == [
        "red=H,F1,F2,F4 green=H,H,H,H turn=green"
    ]


def test_classic_overshooting_finish_is_no_move():
    assert ends("classic", "red=H,H,H,27 green=H,H,H,H turn=red", "5") == [
        "red=H,H,H,27 green=H,H,H,H turn=green"
    ]


def test_classic_a_wasted_6_still_earns_a_pop():
    assert ends("classic", "red=27,F2,F3,F4 green=H,H,H,H turn=red", "6") == [
        "red=27,F2,F3,F4 green=H,H,H,H turn=red"
    ]


def test_classic_two_player_game_ends_with_the_last_peg():
    assert ends("classic", "red=27,F2,F3,F4 green=H,H,H,H turn=red", "1") == [
        "red=F1,F2,F3,F4 green=H,H,H,H turn=none"
    ]


def test_classic_others_play_on_for_second_place():
    assert ends("classic", "red=22,F2,F3,F4 green=H,H,H,H blue=H,H,H,H turn=red", "6") == [
        "red=F1,F2,F3,F4 green=H,H,H,H blue=H,H,H,H turn=green"
    ]


def test_classic_paired_colours_block_each_other():
    assert ends(
        "classic", "red=H,H,H,12 green=H,H,H,H yellow=H,H,H,0 blue=H,H,H,H turn=red paired", "2"
    ) == ["red=H,H,H,12 green=H,H,H,H yellow=H,H,H,0 blue=H,H,H,H turn=green paired"]


def test_r2d2_standing_with_4_gives_every_order():
    assert ends("r2d2", "red=H,H,1,15 blue=H,H,H,H turn=red", "4+r2") == [
        "red=H,0,1,19 blue=H,H,H,H turn=red",
        "red=H,0,5,15 blue=H,H,H,H turn=red",
        "red=H,1,4,15 blue=H,H,H,H turn=red",
        "red=H,H,1,25 blue=H,H,H,H turn=red",
        "red=H,H,11,15 blue=H,H,H,H turn=red",
        "red=H,H,5,21 blue=H,H,H,H turn=red",
        "red=H,H,7,19 blue=H,H,H,H turn=red",
    ]


def test_r2d2_fallen_is_a_classic_pop():
    assert ends("r2d2", "red=H,H,H,1 blue=H,H,H,H turn=red", "4") == [
        "red=H,H,H,5 blue=H,H,H,H turn=blue"
    ]


def test_r2d2_standing_with_6_earns_only_one_pop():
    assert ends("r2d2", "red=H,H,H,H blue=H,H,H,H turn=red", "6+r2") == [
        "red=H,H,H,6 blue=H,H,H,H turn=red"
    ]


def test_r2d2_each_of_his_steps_captures():
    assert ends("r2d2", "red=2,F2,F3,F4 green=H,H,1,3 turn=red", "2+r2") == [
        "red=10,F2,F3,F4 green=H,H,H,H turn=red"
    ]


def test_r2d2_his_6_is_skipped_when_it_cannot_be_played():
    assert ends("r2d2", "red=25,F2,F3,F4 green=H,H,H,H turn=red", "2+r2") == [
        "red=27,F2,F3,F4 green=H,H,H,H turn=red"
    ]


def test_trolls_six_earns_nothing():
    assert ends("trolls", "red=H,H,H,0 blue=H,H,H,0 turn=red", "6") == [
        "red=H,H,H,6 blue=H,H,H,0 turn=blue"
    ]


def test_trolls_delta_dawn_lets_the_others_in():
    assert ends("trolls", "red=H,H,H,1 green=H,H,H,0 blue=H,H,H,2 turn=red", "4+delta") == [
        "red=H,H,H,1 green=H,H,H,0 blue=H,H,0,2 turn=green"
    ]


def test_trolls_holder_moves_despite_delta_dawn():
    assert ends("trolls", "red=H,H,H,1 blue=H,H,H,2 turn=red diamond=red", "4+delta") == [
        "red=H,H,H,5 blue=H,H,0,2 turn=blue diamond=red"
    ]


def test_trolls_diamond_is_taken_before_moving():
    assert ends("trolls", "red=H,H,H,5 green=H,H,H,1 turn=red diamond=green", "3+diamond") == [
        "red=H,H,H,8 green=H,H,H,H turn=green diamond=red"
    ]


def test_trolls_holder_is_safe():
    assert ends("trolls", "red=H,H,H,5 green=H,H,H,1 turn=red diamond=green", "3") == [
        "red=H,H,H,5 green=H,H,H,1 turn=green diamond=green"
    ]


def test_trolls_hug_swaps_without_riding():
    assert ends("trolls", "red=H,H,H,1 green=H,H,H,3 turn=red", "1+hug") == [
        "red=H,H,H,10 green=H,H,H,22 turn=green",
        "red=H,H,H,2 green=H,H,H,3 turn=green",
    ]


def test_trolls_ride_captures_on_both_guitars():
    assert ends("trolls", "red=H,H,H,1 green=H,H,3,24 turn=red", "2") == [
        "red=H,H,H,10 green=H,H,H,H turn=green"
    ]


def test_trolls_own_peg_on_the_far_guitar_blocks():
    assert ends("trolls", "red=H,H,1,10 green=H,H,H,H turn=red", "2") == [
        "red=H,H,1,12 green=H,H,H,H turn=green"
    ]


def test_trolls_own_guitar_leads_to_finish():
    assert ends("trolls", "red=H,H,H,20 green=H,H,H,H turn=red", "4") == [
        "red=H,H,H,F4 green=H,H,H,H turn=green"
    ]


def test_trolls_riding_onto_the_own_guitar_stops():
    assert ends("trolls", "red=H,H,H,15 green=H,H,H,H turn=red", "2") == [
        "red=H,H,H,24 green=H,H,H,H turn=green"
    ]


def test_trolls_finish_is_loose_and_first_in_wins():
    assert ends("trolls", "red=27,F2,F3,F4 green=H,H,H,H blue=H,H,H,H turn=red", "5") == [
        "red=F1,F2,F3,F4 green=H,H,H,H blue=H,H,H,H turn=none"
    ]


@pytest.mark.parametrize(
    ("moves", "red"),
    [
        (["H>0", "0>4"], "H,2,4,12"),
        (["H>0", "12>16"], "H,0,2,16"),
        (["2>8", "12>16"], "H,H,8,16"),
        (["12>18", "18>22"], "H,H,2,22"),
    ],
)
def test_the_r2d2_rulebooks_ways_to_play_standing_with_a_4(moves, red):
    rules = Rules("r2d2")
    turn = rules.turn(rules.position("red=H,H,2,12 blue=H,H,H,H turn=red"), "4+r2")
    for move in moves:
        assert not turn.done
        turn = turn.play(move)
    assert turn.done
    assert str(turn.position) == f"red={red} blue=H,H,H,H turn=red"
