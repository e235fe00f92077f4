"""A command as one line, which is its form in a recording or a script."""

from firmware_host.game.export import parse_setup, setup_lines
from firmware_host.rules import Pop
from firmware_host.table.commands import Choose, Command, NewGame, Press, Tell, Undo
from firmware_host.text import one_of

# A name's own tabs have become spaces, so a tab can join the lines of a setup.
_JOINT = "\t"
_BARE: dict[str, type[Command]] = {"tap": Press, "undo": Undo}


def command_text(command: Command) -> str:
    match command:
        case Choose(move):
            return f"move {''.join(move.split())}"
        case Tell(pop):
            return f"die {pop}"
        case NewGame(setup):
            return f"new {_JOINT.join(setup_lines(setup))}"
    return next(verb for verb, kind in _BARE.items() if type(command) is kind)


def parse_command(text: str) -> Command:
    verb, _, rest = text.partition(" ")
    match verb := one_of(verb, (*_BARE, "move", "die", "new"), "page action"):
        case "move":
            return Choose(rest)
        case "die":
            return Tell(Pop.parse(rest))
        case "new":
            lines = [("new game", line) for line in rest.split(_JOINT) if line.strip()]
            return NewGame(parse_setup(lines, "new game"))
    return _BARE[verb]()
