"""What to do next, in a sentence."""

from firmware_host.table.choice import Choice
from firmware_host.table.game import State
from firmware_host.table.referee import Referee

_ALWAYS = {
    "rest": "Resting. Press the dome to wake the lights.",
    "tryme": "TRY ME: press the dome for a show. Slide the switch to ON to play.",
    "over": "Press the dome to play again.",
    "settling": "Will R2-D2 stand?",
}


def todo(phase: str, state: State, choice: Choice | None, referee: Referee) -> str:
    if choice:
        return choice.question.prompt
    if phase in _ALWAYS:
        return _ALWAYS[phase]
    assert state.colour is not None
    name = referee.words.name(state.colour)
    if phase == "computer":
        return f"{name} (the computer) is {'thinking' if state.turn else 'next'}."
    if state.contenders:
        return f"{name}, press the dome to see who starts."
    return f"{name}, press the dome{' again' if referee.popper is state.colour else ''}."
