"""What the page, a script or any other program can ask of the table."""

from dataclasses import dataclass

from firmware_host.game.setup import Setup
from firmware_host.rules import Pop


@dataclass(frozen=True, kw_only=True)
class Command:
    #: The turn that it was meant for. If that has been played, it is refused.
    turn: str | None = None


class Press(Command):
    """A press that is not the real dome's."""


@dataclass(frozen=True)
class Choose(Command):
    move: str  # in notation, as it reached the edge


@dataclass(frozen=True)
class Tell(Command):
    """What the real die shows."""

    pop: Pop


class Undo(Command):
    pass


@dataclass(frozen=True)
class NewGame(Command):
    setup: Setup
