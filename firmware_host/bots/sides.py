"""Who is against whom, and which pegs can hit which."""

from firmware_host.rules import Colour, Position
from firmware_host.rules.board import TROUBLE
from firmware_host.rules.colour import OTHERS, PARTNER


def allies(position: Position, colour: Colour) -> tuple[Colour, ...]:
    return (colour, PARTNER[colour]) if position.paired else (colour,)


def rivals(position: Position, colour: Colour) -> list[Colour]:
    """The colours that still race against this one."""
    pegs = position.pegs
    return [
        other
        for other in OTHERS[colour]
        if pegs[other]
        and pegs[other] != TROUBLE.finish
        and not (position.paired and other is PARTNER[colour])
    ]
