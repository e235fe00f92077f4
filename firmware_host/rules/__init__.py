"""The rules of Trouble: positions, pops and legal moves, all immutable.

>>> rules = Rules()
>>> turn = rules.turn(rules.position("red=H,H,H,2 blue=H,H,H,H turn=red"), "6")
>>> [str(move) for move in turn.legal_moves]
['H>0', '2>8']
>>> print(turn.play("2>8").position)
red=H,H,H,8 blue=H,H,H,H turn=red
"""

from firmware_host.errors import InputError
from firmware_host.rules.colour import Colour
from firmware_host.rules.marks import Marks
from firmware_host.rules.move import Move
from firmware_host.rules.pop import Pop
from firmware_host.rules.position import Position
from firmware_host.rules.rulebook import Rules
from firmware_host.rules.turn import Turn

__all__ = ["Colour", "InputError", "Marks", "Move", "Pop", "Position", "Rules", "Turn"]
