"""Classic Trouble: one move a pop, and a 6 pops again."""

from firmware_host.rules.edition import Edition, Script
from firmware_host.rules.pop import Pop
from firmware_host.rules.steps import Steps


def _script(steps: Steps, pop: Pop) -> Script:
    return Script(steps.number(pop.number), pops_again=pop.number == 6)


CLASSIC = Edition("classic", "Classic", _script, aliases=("frustration", "kimble"))
