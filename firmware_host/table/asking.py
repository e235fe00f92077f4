"""A dialogue in progress."""

from typing import Any

from firmware_host.table.choice import Choice, Dialogue


class Asking:
    def __init__(self, dialogue: Dialogue[Any], period: float, now: float) -> None:
        self._dialogue = dialogue
        self.choice = Choice(next(dialogue), now, period)

    def restart(self, now: float) -> None:
        """Begin the cycle from the first option, unless NEXT has stopped it."""
        self.choice = self.choice._replace(since=now)

    def step(self, now: float) -> None:
        self.choice = self.choice.stepped(now)

    def take(self, index: int, now: float) -> Any:
        """The dialogue's answer, or None if it has another question."""
        try:
            question = self._dialogue.send(self.choice.question.options[index].value)
        except StopIteration as end:
            return end.value
        self.choice = Choice(question, now, self.choice.period)
        return None
