"""The handles by which a program picks an option: the fixture's `choose` and `option`.

They are released, so they are never reworded or translated. People get words/moves.py instead.
"""

from firmware_host.game.game import State
from firmware_host.table.question import Option, Sign
from firmware_host.words.language import ENGLISH
from firmware_host.words.names import Names

_FIXED = {
    Sign.BACK: "go back",
    Sign.RESUME: "resume",
    Sign.UNDO: "undo",
    Sign.NEW: "new game",
    Sign.AGAIN: "same players again",
    Sign.BRING_BACK: "bring back the last game",
    Sign.OFF: "switch off",
    Sign.HOLD: "hold the dome to confirm",
    Sign.PERSON: "a person",
    Sign.NOBODY: "nobody",
}


def label(names: Names, state: State, option: Option) -> str:
    names, value = names._replace(language=ENGLISH), option.value
    match option.sign:
        case Sign.MOVE:
            return names.narrator.move_label(names, value, state.pop.symbol if state.pop else "")
        case Sign.PEG:
            return names.narrator.peg_label(value[0])
        case Sign.SAME_PEG:
            return f"{names.narrator.peg_label(value[0])}, with other partners"
        case Sign.NUMBER:
            return str(value)
        case Sign.SYMBOL:
            return names.symbol(value)
        case Sign.EDITION:
            return str(value.edition.title)
        case Sign.COMPUTER:
            return f"the computer ({value.level})"
        case Sign.YOUNGEST:
            return names.seating.hue(value)
        case Sign.SIDES:
            return "two players with two colours each" if value else "each colour for itself"
    return _FIXED[option.sign]
