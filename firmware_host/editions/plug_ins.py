"""Others' editions, from the entry point `popdome.editions`: checked once, and fenced in play."""

import re
from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from itertools import product
from typing import ParamSpec, TypeVar

from firmware_host.editions.shelf import ALIASES, BUILT_IN
from firmware_host.errors import BrokenEdition
from firmware_host.rules import Move, Pop, Position, Rules
from firmware_host.rules.board import START, TROUBLE
from firmware_host.rules.edition import Edition, Script, Step
from firmware_host.rules.house import HOUSE_RULES
from firmware_host.rules.steps import Steps

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = {point.name.lower(): point for point in entry_points(group="popdome.editions")}
    return {name: found[name] for name in sorted(found) if name not in (*BUILT_IN, *ALIASES)}


def names() -> list[str]:
    return list(_entry_points())


@cache
def load(name: str) -> Edition:
    return _fenced(name, _load)(name)


def _load(name: str) -> Edition:
    edition = _entry_points()[name].load()
    if not isinstance(edition, Edition) or edition.name != name:
        raise ValueError(f"its entry point must be an Edition named {name}")
    _check(edition)

    def script(steps: Steps, pop: Pop) -> Script:
        played, again = edition.script(steps, pop)
        return Script(tuple(_fenced(name, _checked(step)) for step in played), again)

    jumps = tuple(jump._replace(leads=_fenced(name, jump.leads)) for jump in edition.jumps)
    return edition._replace(script=_fenced(name, script), jumps=jumps)


def _fenced(name: str, call: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    def fenced(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return call(*arguments, **options)
        except (Exception, SystemExit) as error:
            raise BrokenEdition(name, f"{type(error).__name__}: {error}"[:200]) from error

    return fenced


def _checked(step: Step) -> Step:
    def checked(position: Position) -> tuple[Move, ...]:
        moves = tuple(step(position))
        # Whatever is played must be a position. A lone peg is only the search for an obstacle.
        for move in moves if len(position.colours) > 1 else ():
            Position.parse(str(move.after(position).handed_to(None)))
        return moves

    return checked


def _check(edition: Edition) -> None:
    """What would otherwise fail far from its cause: in a saved game, a sentence or the lights."""
    if edition.board is not TROUBLE or edition.rules:
        raise ValueError("a plug-in is played on Trouble's board")
    rules = Rules(edition)
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,39}", edition.name):
        raise ValueError("its name must be small letters, digits and dashes")
    if unknown := edition.built_in - HOUSE_RULES.keys():
        raise ValueError(f"there is no house rule {min(unknown)}")
    for name in rules.symbols:
        if not re.fullmatch("[a-z0-9]{1,20}", name):
            raise ValueError(f"the symbol {name!r} must be named with small letters and digits")
    for step, place in rules.leads.items():
        if not (START < step < rules.board.track and START <= place <= rules.board.finish[-1]):
            raise ValueError(f"a jump leads from {step} to {place}, which is off the board")
    things = [*rules.symbols.values(), *rules.actions.values(), *edition.jumps]
    for thing, field in product(things, ("asks", "stops", "made", "offered", "lesson")):
        getattr(thing, field, "").format(name="", other="")
    for colour in (getattr(thing, "colour") for thing in things):  # noqa: B009
        if len(bytes(colour)) != 3:
            raise ValueError(f"the colour {colour} must be three numbers from 0 to 255")
