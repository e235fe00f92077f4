"""What the page can ask of the table, as one line each, so that a recording can hold it."""

from firmware_host.table.journal import parse_setup, setup_lines
from firmware_host.table.setup import Setup
from firmware_host.table.table import Table
from firmware_host.text import one_of

# A name's own tabs have become spaces, so a tab can join the lines of a setup.
_JOINT = "\t"


def new_game_command(setup: Setup) -> str:
    return "new " + _JOINT.join(setup_lines(setup))


def carry_out(table: Table, command: str) -> None:
    """`tap`, `move 3>7`, `die 4+hug`, `undo`, or what `new_game_command` wrote."""
    verb, _, rest = command.partition(" ")
    match one_of(verb, ("tap", "move", "die", "undo", "new"), "page action"):
        case "tap":
            table.tap()
        case "move":
            table.move(rest)
        case "die":
            table.tell(rest)
        case "undo":
            table.undo()
        case _:
            lines = [("new game", line) for line in rest.split(_JOINT) if line.strip()]
            table.new_game(parse_setup(lines, "new game"))
