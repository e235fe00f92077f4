"""Where the cones are, and the notation: `red=H,H,X1,3b*2 green=out blue=X6,7e*3 turn=red`.

A colour's `pegs` has a place for each cone that it holds, its captives too, so a stack of three
is one place three times.
"""

import re
from collections import Counter

from firmware_host.editions.headache.board import RING
from firmware_host.errors import InputError
from firmware_host.rules import Colour, Position
from firmware_host.rules.board import HOME
from firmware_host.rules.colour import COLOURS
from firmware_host.rules.position import MAX_LENGTH, check_colours, colour_or_none, read_fields
from firmware_host.text import quoted, whole_number

#: The places of a colour that has no cone on top or waiting.
OUT = (HOME - 1,)


class Cones(Position):
    __slots__ = ()

    @property
    def done(self) -> tuple[int, ...]:
        return OUT

    @property
    def left(self) -> list[Colour]:
        """The colours that are not out."""
        return [colour for colour in COLOURS if self.pegs[colour] not in ((), OUT)]

    def stacks(self, colour: Colour) -> list[tuple[int, int]]:
        places = self.pegs[colour]
        out = [(place, places.count(place)) for place in dict.fromkeys(places) if place > HOME]
        return [(HOME, 1)] * places.count(HOME) + out

    def __str__(self) -> str:
        turn = "none" if self.turn is None else self.turn
        return " ".join([*(f"{c}={self._text(c)}" for c in self.colours), f"turn={turn}"])

    def _text(self, colour: Colour) -> str:
        stacks = sorted(
            self.stacks(colour), key=lambda s: (s[0] != HOME, RING.space_of(colour, s[0]))
        )
        words = (RING.place_text(at, colour) + f"*{height}" * (height > 1) for at, height in stacks)
        return ",".join(words) or "out"

    def __repr__(self) -> str:
        return f"Rules('headache').position({str(self)!r})"

    @classmethod
    def parse(cls, text: str) -> "Cones":
        tight = re.sub(r"\s*[*×]\s*", "*", text) if len(text) <= MAX_LENGTH else text
        fields = read_fields(tight, ("paired",), "red=H,H,X1,3b*2, green=out or turn=red")
        pegs = tuple(_places(colour, fields.get(str(colour))) for colour in COLOURS)
        position = cls(pegs, colour_or_none(fields["turn"]))
        check_colours(position, "is out")
        _check_cones(position)
        return position._replace(paired="paired" in fields)


def _places(colour: Colour, text: str | None) -> tuple[int, ...]:
    if text is None or text.lower() == "out":
        return () if text is None else OUT
    places: list[int] = []
    if len(words := text.split(",")) > RING.pegs:
        raise InputError(f"{colour} has {RING.pegs} cones, so it cannot be in {len(words)} places")
    for word in words:
        name, star, count = word.partition("*")
        place = RING.parse_place(name, colour)
        height = whole_number(count, 1, RING.pegs * len(COLOURS), "a height") if star else 1
        if place == HOME and height > 1:
            raise InputError(f"{quoted(word)}: waiting cones do not stack. Write H for each")
        if place != HOME and place in places:
            raise InputError(
                f"two cones on one space: {colour} is twice on {RING.place_text(place, colour)}"
            )
        places += [place] * height
    return tuple(sorted(places))


def _check_cones(position: Cones) -> None:
    spaces = Counter(
        RING.place_text(place, colour)
        for colour in position.left
        for place in set(position.pegs[colour]) - {HOME}
    )
    if shared := [space for space, count in spaces.items() if count > 1]:
        raise InputError(f"two cones on one space: {shared[0]}. Write a stack as {shared[0]}*2")
    found = sum(len(position.pegs[colour]) for colour in position.left)
    if found != (due := RING.pegs * len(position.colours)):
        raise InputError(
            f"the heights add up to {found}, but {len(position.colours)} colours have {due} cones"
        )
