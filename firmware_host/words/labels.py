"""The handles by which a program picks an option: the fixture's `choose` and `option`.

They are released, so they are never reworded or translated. People get words/moves.py instead.
"""

from firmware_host.game.game import State
from firmware_host.rules import Move
from firmware_host.table.question import Option, Sign
from firmware_host.text import either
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
            return _move(names, value, state.pop.symbol if state.pop else "")
        case Sign.PEG:
            return f"the peg on {value[0].origin}"
        case Sign.SAME_PEG:
            return f"the peg on {value[0].origin}, with other partners"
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


def _move(names: Names, move: Move, symbol: str) -> str:
    rules = names.setup.rules

    def place(at: int) -> str:
        inside = at - rules.board.track + 1
        return f"FINISH {inside}" if inside > 0 else str(at or "START")

    if move.swaps:
        return f"swap the peg on {move.origin} with {names.of(move.swaps[0])}'s on {move.swaps[1]}"
    if not move.moves_a_peg:
        return f"no {symbol}" if move.kind == "pass" else move.kind
    text = f"move from {place(move.origin)} to {place(move.target)}"
    if move.kind == "enter":
        text = "bring a peg out"
    elif move.via is not None:
        text += f" by {rules.marked[move.via].name}"
    hit = dict.fromkeys(names.of(colour) for colour, _ in move.captures)
    return f"{text} and send {either(hit, 'and')} HOME" if hit else text
