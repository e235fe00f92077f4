"""What the table needs done, and cannot do itself since it does no I/O."""

from typing import NamedTuple

from firmware_host.game.game import Game
from firmware_host.rules import Pop, Rules, Turn


class Save(NamedTuple):
    """This game is new, is back or has a new entry. Store it before showing anything more."""

    game: Game


class NoteRoll(NamedTuple):
    """What the electronic dice came up with, for a recording."""

    pop: Pop


class Think(NamedTuple):
    """Work out a computer's move or a hint, and hand it to `Table.thought`."""

    turn: str
    level: str
    rules: Rules
    choice: Turn
    stands: float


class StockMenu(NamedTuple):
    """The menu is open: put the plug-ins in `Table.editions`, and `Offer` a game to bring back."""


Errand = Save | NoteRoll | Think | StockMenu
