"""Headache's moves in words. It is a `words.names.Narrator`."""

from collections.abc import Iterator
from itertools import pairwise

from firmware_host.editions.headache.board import INNER, RING, STRETCH, is_backwards, is_x
from firmware_host.editions.headache.rules import ConeMove
from firmware_host.game.game import Outcome
from firmware_host.rules import Move, Pop, Position
from firmware_host.rules.board import HOME, START
from firmware_host.text import sentence
from firmware_host.words.names import Names

WORDING = {
    "{edition} Trouble": sentence("{edition}"),
    "A new game of {edition} Trouble.": sentence("A new game of {edition}."),
    "Get all four of your pegs round the board and into FINISH.": sentence(
        "Catch the other players' cones. The last player left wins."
    ),
    "{name}, choose a peg.": sentence("{name}, choose a cone."),
    "{name}, choose what it does.": sentence("{name}, choose where it goes."),
    "{name}, what does the symbol die show?": sentence("{name}, is the red dot up?"),
    "Put the pegs on the lit spaces.": sentence("Put the cones on the lit spaces."),
    "Move {name}'s peg to the blinking light, then press the dome.": sentence(
        "Move {name}'s cone to the blinking light, then press the dome."
    ),
    "Move the pegs to the blinking lights, then press the dome.": sentence(
        "Move the cones to the blinking lights, then press the dome."
    ),
    "Press the dome when every peg is in its place.": sentence(
        "Press the dome when every cone is in its place."
    ),
}
# Counted clockwise from the player's START.
_TAKE = (
    sentence("Take the first cone."),
    sentence("Take the second cone."),
    sentence("Take the third cone."),
    sentence("Take the fourth cone."),
)
# By whether it takes the inner track, at each X that it leaves.
_TRACKS = {
    (): sentence("Go straight on."),
    (False,): sentence("Take the outer track."),
    (True,): sentence("Take the inner track."),
    (False, False): sentence("Take the outer track twice."),
    (False, True): sentence("Take the outer track, then the inner."),
    (True, False): sentence("Take the inner track, then the outer."),
    (True, True): sentence("Take the inner track twice."),
}


def _cone(move: Move) -> ConeMove:
    assert isinstance(move, ConeMove)
    return move


def _high(names: Names, height: int) -> str:
    return names.language.count(
        "The stack is {count} cone high.", "The stack is {count} cones high.", height
    )


def peg(names: Names, position: Position, move: Move) -> Iterator[str]:
    places = [place for place, _ in position.stacks(move.colour)]
    yield names.language.say(_TAKE[places.index(move.origin)])
    if (height := _cone(move).height) > 1:
        yield _high(names, height)


def offered(names: Names, position: Position, move: Move) -> Iterator[str]:
    say, route = names.language.say, _cone(move).route
    if is_backwards(move.origin, route):
        yield say("Go backwards.")
    steps = pairwise((max(move.origin, START), *route))
    tracks = tuple(there % STRETCH in INNER for here, there in steps if is_x(here))
    if tracks or not is_backwards(move.origin, route):
        yield say(_TRACKS[tracks])
    if is_x(move.target):
        yield say("It is safe there.")
    for other, _ in move.captures:
        yield say("It catches {other}.", other=names.of(other))


def made(names: Names, move: Move) -> Iterator[str]:
    language, name, cone = names.language, names.of(move.colour), _cone(move)
    if move.origin == HOME:
        yield language.say("{name} brought a cone in.", name=name)
    else:
        yield language.count(
            "{name} moved {count} space.",
            "{name} moved {count} spaces.",
            len(cone.route),
            name=name,
        )
    for other, _ in move.captures:
        yield language.say("{name} caught {other}.", name=name, other=names.of(other))
        yield _high(names, cone.height + cone.caught)
        if cone.puts_out:
            yield language.say("{name} is out.", name=names.of(other))


def stuck(names: Names, position: Position, pop: Pop) -> str:
    return sentence("{name} cannot move: there is no free space to land on.")


def lessons(outcome: Outcome) -> Iterator[str]:
    for move in outcome.after.made:
        if move.origin == HOME:
            yield sentence("First bring all four of your cones in.")
        if move.captures:
            yield sentence("A stack belongs to the cone on top, and can move both ways.")
            yield sentence("A stack's light winks once for each cone in it.")
        if is_x(move.target):
            yield sentence("Nobody can catch a cone on an X.")


def peg_label(move: Move) -> str:
    return f"the cone on {RING.place_text(move.origin, move.colour)}"


def move_label(names: Names, move: Move, symbol: str) -> str:
    caught = "".join(f" and catch {names.of(other)}" for other, _ in move.captures)
    return f"move from {str(move).replace('>', ' to ')}{caught}"
