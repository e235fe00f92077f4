"""The rules, a short sentence each, at the moment that each matters."""

from collections.abc import Iterator

from firmware_host.game.game import Outcome
from firmware_host.rules.house import HOUSE_RULES
from firmware_host.table.question import Question, Topic
from firmware_host.text import sentence

_QUESTIONS = {
    Topic.MOVE: sentence("Press the dome when you hear the move that you want."),
    Topic.NUMBER: sentence("Press the dome when you hear the right number."),
}


def for_start() -> Iterator[str]:
    yield sentence("Get all four of your pegs round the board and into FINISH.")


def for_question(question: Question) -> Iterator[str]:
    if question.topic in _QUESTIONS:
        yield _QUESTIONS[question.topic]


def for_pop(outcome: Outcome) -> Iterator[str]:
    if outcome.before.contenders:
        yield sentence("The highest number starts.")
    elif outcome.pop and outcome.pop.symbol:
        yield from filter(None, [outcome.setup.rules.symbols[outcome.pop.symbol].lesson])


def for_moves(outcome: Outcome) -> Iterator[str]:
    """Once the pop is played."""
    rules, state = outcome.setup.rules, outcome.after
    house = [
        HOUSE_RULES[name] for name in HOUSE_RULES if name in {*rules.house, *rules.edition.built_in}
    ]
    for move in state.made:
        marking = rules.marked.get(move.target if move.via is None else move.via)
        if move.captures:
            yield sentence("Land on another player's peg, and it goes back HOME.")
        if action := rules.actions.get(move.kind):
            yield from filter(None, [action.lesson])
        yield from (rule.meaning for rule in house if marking and rule.marking is marking)
        if move.kind == "enter" and move.colour is outcome.colour:
            yield sentence("A 6 brings a peg out of HOME.")
        if rules.board.in_finish(move.target):
            yield sentence("Pegs in FINISH are safe.")
    for rule in house:
        special = rule.number and outcome.pop and rule.number.number == outcome.pop.number
        if special or (rule.tries > 1 and state.position.tries):
            yield rule.meaning
    if state.colour is outcome.colour and outcome.pop and outcome.pop.number == 6:
        yield sentence("After a 6, you get another turn.")
