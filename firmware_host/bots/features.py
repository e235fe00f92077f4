"""What the expert notices about one colour in a position. tools/fit.py learns what each is worth.

Everything is a small whole number that indexes the list of weights, and a colour's strength is the
sum of the weights that its features name.
"""

from firmware_host.rules import Colour, Position
from firmware_host.rules.board import F1, F4, HOME, QUARTER, START, TRACK

_FAR = 12  # a hunter further behind than two pops is not noticed
_ZONES = 4  # losing a peg hurts more the further it has come

_PLACE = 1  # HOME is -1
_SPREAD = _PLACE + F4 + 1  # how many pegs are in HOME and how many in FINISH
_LANE = _SPREAD + 25  # which FINISH spaces are taken
_TO_POP = _LANE + 16
_DIAMOND = _TO_POP + 1
_HUNTED = _DIAMOND + 1  # by distance (0: on the hunter's START), zone, and who pops next
_LAST_PEG = _HUNTED + (_FAR + 1) * _ZONES * 2
COUNT = _LAST_PEG + F4 + 2


def features(position: Position, colour: Colour, hunters: list[Colour]) -> list[int]:
    pegs = position.pegs
    mine = pegs[colour]
    found = []
    at_home = finished = lane = 0
    safe = position.diamond is colour
    for place in mine:
        found.append(_PLACE + place)
        if place == HOME:
            at_home += 1
        elif place >= F1:
            finished += 1
            lane |= 1 << (place - F1)
        elif not safe:
            for hunter in hunters:
                base = _HUNTED + (place // QUARTER * 2 + (hunter is position.turn)) * (_FAR + 1)
                step = (place + QUARTER * (colour - hunter)) % TRACK
                theirs = pegs[hunter]
                if step == START and theirs[0] == HOME:
                    found.append(base)
                for behind in theirs:
                    if behind != HOME and 0 < step - behind <= _FAR:
                        found.append(base + step - behind)
    found.append(_SPREAD + at_home * 5 + finished)
    found.append(_LANE + lane)
    if finished == 3:
        found.append(_LAST_PEG + 1 + mine[0])
    if colour is position.turn:
        found.append(_TO_POP)
    if safe:
        found.append(_DIAMOND)
    return found
