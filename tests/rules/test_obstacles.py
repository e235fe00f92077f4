import pytest

from firmware_host.rules import Rules


@pytest.mark.parametrize(
    ("rules", "red", "more", "pop", "reason"),
    [
        (Rules("classic"), "H,H,H,H", "", "3", "it takes a 6 to leave HOME"),
        (Rules("classic"), "H,H,H,H", "", "1", "it takes a 6 to leave HOME"),
        (Rules("classic"), "H,H,H,27", "", "5", "FINISH needs an exact count"),
        (Rules("classic"), "H,H,H,F1", "", "5", "it takes a 6 to leave HOME"),
        (Rules("classic"), "H,F2,F3,F4", "", "2", "it takes a 6 to leave HOME"),
        (Rules("classic"), "H,H,27,F4", "", "4", "a peg of the same colour is in the way"),
        (Rules("classic", ["red-one"]), "H,H,H,2", "", "1", "a red 1 means staying put"),
        (Rules("r2d2", ["red-one"]), "26,F2,F3,F4", "", "1+r2", "a red 1 means staying put"),
        (Rules("trolls"), "H,H,H,2", "", "2+delta", "Delta Dawn makes Red miss this move"),
        (Rules("trolls"), "H,H,H,H", "diamond=red", "2+delta", "it takes a 6 to leave HOME"),
        (
            Rules("trolls"),
            "H,H,H,5",
            "diamond=green",
            "3",
            "Tiny Diamond guards the peg in the way",
        ),
        (Rules("trolls"), "H,H,H,H", "", "6+diamond", "only a plain 6 leaves HOME"),
    ],
)
def test_the_reason_for_no_move(popdome, rules, red, more, pop, reason):
    position = f"red={red} green=H,H,H,1 turn=red {more}"
    dice = pop.removesuffix("+r2")
    table = popdome(rules.edition.name, rules=rules.house, position=position, dice=dice)
    table.press(r2d2="standing" if "r2" in pop else "fallen")
    assert f"{reason}." in table.events("played")[0]["text"]
