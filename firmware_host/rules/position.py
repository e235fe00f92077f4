"""A position and its one-line notation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from firmware_host.errors import InputError
from firmware_host.rules.board import HOME, TROUBLE
from firmware_host.rules.colour import COLOURS, Colour
from firmware_host.text import one_of, quoted, whole_number

MAX_LENGTH = 400
TRIES = 3
#: What is wrong with a position that names a holder, in an edition that has no charm.
NO_CHARM = "has no Tiny Diamond: leave out diamond="

#: For each colour its four places, rising; nothing for a colour that is not in play.
Pegs = tuple[tuple[int, ...], ...]


class Position(NamedTuple):
    """Where every peg is and who pops next. `turn` is None once the game is over."""

    pegs: Pegs
    turn: Colour | None
    diamond: Colour | None = None
    paired: bool = False
    tries: int = 0  # pops already used under the three-tries house rule

    @property
    def colours(self) -> tuple[Colour, ...]:
        return tuple(colour for colour in COLOURS if self.pegs[colour])

    @property
    def done(self) -> tuple[int, ...]:
        """The places of a colour that plays no more."""
        return TROUBLE.finish

    @property
    def finished(self) -> tuple[Colour, ...]:
        return tuple(colour for colour in COLOURS if self.pegs[colour] == self.done)

    def stacks(self, colour: Colour) -> list[tuple[int, int]]:
        """The place and the height of each piece that is to be seen."""
        return [(place, 1) for place in self.pegs[colour]]

    @property
    def holder(self) -> Colour | None:
        """Who has the edition's charm."""
        return self.diamond

    def held_by(self, colour: Colour | None) -> "Position":
        return self._replace(diamond=colour)

    def handed_to(self, colour: Colour | None, tries: int = 0) -> "Position":
        return type(self)(self.pegs, colour, self.diamond, self.paired, tries)

    def __str__(self) -> str:
        words = [f"{c}={','.join(map(TROUBLE.place_text, self.pegs[c]))}" for c in self.colours]
        words.append(f"turn={'none' if self.turn is None else self.turn}")
        if self.diamond is not None:
            words.append(f"diamond={self.diamond}")
        if self.paired:
            words.append("paired")
        if self.tries:
            words.append(f"tries={self.tries}")
        return " ".join(words)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read a position, whatever its order, letter case and spacing."""
        fields = read_fields(
            text, ("diamond", "paired", "tries"), "red=H,H,0,13, turn=red or paired"
        )
        position = cls(
            pegs=tuple(_places(colour, fields.get(str(colour))) for colour in COLOURS),
            turn=colour_or_none(fields["turn"]),
            diamond=colour_or_none(fields.get("diamond", "none")),
            paired="paired" in fields,
            tries=whole_number(fields.get("tries", "0"), 0, TRIES - 1, "tries"),
        )
        check_colours(position)
        _check_spaces(position)
        return position


def read_fields(text: str, extra: Iterable[str], example: str) -> dict[str, str]:
    """Each colour's word, the turn, and any of the `extra` ones."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"a position has at most {MAX_LENGTH} characters")
    fields: dict[str, str] = {}
    for word in re.sub(r"\s*([=,])\s*", r"\1", text).split():
        name, equals, value = word.partition("=")
        key = one_of(name, [*map(str, COLOURS), "turn", *extra], "word")
        if key in fields:
            raise InputError(f"the position gives {key} twice")
        if bool(equals) == (key == "paired"):
            raise InputError(f"cannot read {quoted(word)}: write {example}")
        fields[key] = value
    if "turn" not in fields:
        raise InputError("the position does not say whose turn it is: add turn=red, say")
    return fields


def _places(colour: Colour, text: str | None) -> tuple[int, ...]:
    if text is None:
        return ()
    places = sorted(TROUBLE.parse_place(word) for word in text.split(","))
    if len(places) != TROUBLE.pegs:
        raise InputError(f"{colour} must have {TROUBLE.pegs} pegs, not {len(places)}")
    return tuple(places)


def colour_or_none(text: str) -> Colour | None:
    return None if text.lower() == "none" else Colour.parse(text)


def check_colours(position: Position, done: str = "has finished") -> None:
    colours = position.colours
    if len(colours) < 2:
        raise InputError("a position needs at least two colours")
    if position.paired and colours != COLOURS:
        raise InputError("paired needs all four colours")
    for key, colour in (("turn", position.turn), ("diamond", position.diamond)):
        if colour is not None and colour not in colours:
            raise InputError(f"{key}={colour}, but {colour} is not in play")
    if position.turn in position.finished:
        raise InputError(f"turn={position.turn}, but {position.turn} {done}")


def _check_spaces(position: Position) -> None:
    taken: dict[object, str] = {}
    for colour in COLOURS:
        for place in position.pegs[colour]:
            hole = TROUBLE.space_of(colour, place) if TROUBLE.on_track(place) else (colour, place)
            peg = f"{colour}'s {TROUBLE.place_text(place)}"
            if hole in taken and place != HOME:
                raise InputError(f"two pegs on one space: {taken[hole]} and {peg}")
            taken[hole] = peg
