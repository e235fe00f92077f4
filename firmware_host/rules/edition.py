"""What an edition consists of: some facts and two hooks."""

from collections.abc import Callable
from typing import NamedTuple

from firmware_host.rules.board import Marks
from firmware_host.rules.pop import Pop
from firmware_host.rules.steps import Jumps, Step, Steps


class Script(NamedTuple):
    """How one pop is played: these steps in order, then perhaps another pop."""

    steps: tuple[Step, ...]
    pops_again: bool


class Edition(NamedTuple):
    name: str
    title: str
    script: Callable[[Steps, Pop], Script]
    jumps: Callable[[Marks], Jumps] = lambda marks: {}
    aliases: tuple[str, ...] = ()
    r2d2: bool = False  # he rides in the dome, and may land standing
    symbol_die: tuple[str, ...] = ()  # the second die's faces; a blank is ""
    built_in: frozenset[str] = frozenset()  # house rules that are part of this edition
    youngest_starts: bool = False
    allows_paired: bool = True
