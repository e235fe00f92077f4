import pytest

from firmware_host.rules import Colour, InputError, Pop, Position, Rules

REST = "blue=H,H,H,H turn=red"


def test_reading_is_lenient_and_writing_is_canonical():
    position = Position.parse("  Diamond=RED\tTURN = Blue BLUE=f4, h ,H,08   red=13,H,0,h ")
    assert str(position) == "red=H,H,0,13 blue=H,H,8,F4 turn=blue diamond=red"
    assert repr(position) == f"Position.parse('{position}')"
    assert Position.parse(str(position).ljust(400)) == position
    assert Pop.parse(" 4 + R2 ") == Pop(4, "r2")
    assert f"{Colour.RED:>5}" == "  red"


@pytest.mark.parametrize(
    ("edition", "text", "complaint"),
    [
        ("classic", f"red=H,H,H {REST}", "red must have 4 pegs, not 3"),
        ("classic", f"red=H,H,3,3 {REST}", "two pegs on one space: red's 3 and red's 3"),
        ("classic", f"red=H,H,F1,F1 {REST}", "two pegs on one space"),
        ("classic", f"red=H,H,H,7 green=H,H,H,0 {REST}", "two .*: red's 7 and green's 0"),
        ("classic", f"red=H,H,H,28 {REST}", "'28' is no place for a peg"),
        ("classic", f"red=H,H,H,F5 {REST}", "'F5' is no place"),
        ("classic", f"red=H,H,H,-1 {REST}", "'-1' is no place"),
        ("classic", f"red=H,H,H,٣ {REST}", "'٣' is no place"),
        ("classic", "red=H,H,H,H blue=H,H,H,H", "the position does not say whose turn"),
        ("classic", "red=H,H,H,H turn=red", "a position needs at least two colours"),
        ("classic", f"green=H,H,H,H {REST}", "turn=red, but red is not in play"),
        ("classic", f"red=H,H,H,H {REST} turn=red", "the position gives turn twice"),
        ("classic", f"rde=H,H,H,H {REST}", "unknown word 'rde': did you mean red"),
        ("classic", "red=H,H,H,H blue=H,H,H,H turn=pink", "unknown colour 'pink'"),
        ("classic", f"red {REST}", "cannot read 'red'"),
        ("classic", f"red=H,H,H,H {REST} paired=no", "cannot read 'paired=no'"),
        ("classic", f"red=H,H,H,H {REST} paired", "paired needs all four"),
        ("classic", f"red=H,H,H,H {REST} diamond=red", "classic has no Tiny Diamond"),
        ("classic", f"red=H,H,H,H {REST} tries=1", "tries= needs the three-tries"),
        ("classic", f"red=H,H,H,H {REST} tries=3", "tries must be a whole number from 0 to 2"),
        ("classic", f"red=F1,F2,F3,F4 green=H,H,H,H {REST}", "turn=red, but red has finished"),
        ("classic", "red=F1,F2,F3,F4 blue=H,H,H,H turn=blue", "the game is over"),
        ("classic", "red=H,H,H,H blue=H,H,H,H turn=none", "turn=none, but the game is not over"),
        ("classic", " " * 401, "a position has at most 400"),
        ("trolls", f"red=H,H,H,H {REST} diamond=green", "diamond=green, but green is not in play"),
        ("trolls", f"red=H,H,H,H green=H,H,H,H yellow=H,H,H,H {REST} paired", "trolls cannot be"),
    ],
)
def test_impossible_positions(edition, text, complaint):
    with pytest.raises(InputError, match=f"^{complaint}"):
        Rules(edition).position(text)


@pytest.mark.parametrize(
    ("edition", "pop", "complaint"),
    [
        ("classic", "4+r2", r"classic has no pop 4\+r2: use 4$"),
        ("r2d2", "4+hug", r"use 4 or 4\+r2$"),
        ("trolls", "1+r2", r"use 1, 1\+delta, 1\+diamond or 1\+hug$"),
        ("classic", "7", "'7' is not a pop"),
        ("classic", "0", "'0' is not a pop"),
        ("classic", "4+", "is not a pop"),
    ],
)
def test_pops_that_an_edition_lacks(edition, pop, complaint):
    rules = Rules(edition)
    with pytest.raises(InputError, match=complaint):
        rules.turn(rules.opening(), pop)


def test_moves_as_text():
    rules = Rules("trolls")
    turn = rules.turn(rules.position("red=H,H,H,5 green=H,H,H,1 turn=red diamond=green"), "3+hug")
    assert repr(turn) == "<Turn red=H,H,H,5 green=H,H,H,1 turn=red diamond=green [5~green:1 pass]>"
    assert repr(turn.find(" 5 ~ Green:1")) == "<Move red 5~green:1>"
    with pytest.raises(InputError, match=r"^'5>8' is not a legal move: play 5~green:1 or pass$"):
        turn.play("5>8")
    with pytest.raises(InputError, match=r": the pop is played$"):
        turn.play("pass").play(turn.legal_moves[0])


def test_nobody_pops_after_the_end():
    rules = Rules("classic")
    with pytest.raises(InputError, match=r"^the game is over .* nobody pops$"):
        rules.turn(rules.position("red=F1,F2,F3,F4 blue=H,H,H,H turn=none"), 3)
