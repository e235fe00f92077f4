"""The R2-D2 edition: when he lands standing, an extra 6 is played before the die's number."""

from firmware_host.rules.edition import Edition, Script
from firmware_host.rules.pop import R2, Pop
from firmware_host.rules.steps import Steps


def _script(steps: Steps, pop: Pop) -> Script:
    numbers = (6, pop.number) if pop.symbol == R2 else (pop.number,)
    return Script(
        tuple(step for number in numbers for step in steps.number(number)),
        pops_again=6 in numbers,
    )


R2D2 = Edition("r2d2", "R2-D2", _script, r2d2=True)
