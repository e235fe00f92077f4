"""What a button meant when it went down. It does that as it comes up, or nothing."""

from typing import NamedTuple

from firmware_host.table.question import Cycle, Question, Sign


class Aim(NamedTuple):
    at: float
    turn: str
    question: Question | None = None
    option: int = 0
    insisted: bool = False  # it is a program's
    spent: bool = False  # it woke the lights or opened the menu, and its release does no more
    shaken: bool = True  # it is the real dome

    @classmethod
    def taken(cls, at: float, turn: str, cycle: Cycle | None, insisted: bool) -> "Aim":
        question, option = (cycle.question, cycle.aimed_at(at)) if cycle else (None, 0)
        return cls(at, turn, question, option, insisted)

    def holds_still(self, cycle: Cycle) -> Cycle:
        """The cycle as it is shown while the button is down."""
        is_its = self.spent or self.question is cycle.question
        return cycle._replace(pinned=self.option) if is_its else cycle

    def would_confirm(self, cycle: Cycle | None) -> bool:
        """If it were held."""
        if cycle is None or self.spent or self.question is not cycle.question:
            return False
        return cycle.question.options[0].sign is Sign.HOLD
