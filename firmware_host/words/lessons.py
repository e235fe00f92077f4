"""The rules, a short sentence each, at the moment that each matters."""

from collections.abc import Iterator

from firmware_host.game.game import Outcome
from firmware_host.game.setup import Setup
from firmware_host.table.question import Question, Topic
from firmware_host.text import sentence

_QUESTIONS = {
    Topic.MOVE: sentence("Press the dome when you hear the move that you want."),
    Topic.NUMBER: sentence("Press the dome when you hear the right number."),
}


def for_start(setup: Setup) -> Iterator[str]:
    aim = sentence("Get all four of your pegs round the board and into FINISH.")
    yield setup.rules.edition.wording.get(aim, aim)  # so that each game's is taught


def for_question(question: Question) -> Iterator[str]:
    if question.topic in _QUESTIONS:
        yield _QUESTIONS[question.topic]


def for_pop(outcome: Outcome) -> Iterator[str]:
    if outcome.before.contenders:
        yield sentence("The highest number starts.")
    elif outcome.pop and outcome.pop.symbol:
        yield from filter(None, [outcome.setup.rules.symbols[outcome.pop.symbol].lesson])
