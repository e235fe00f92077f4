"""What a message from the house asks of the table."""

import json

from firmware_host.errors import InputError
from firmware_host.rules import Pop
from firmware_host.table.commands import Choose, Command, Press, Tell, Undo
from firmware_host.text import one_of

_SOUND = {"on": True, "true": True, "off": False, "false": False}


def command_in(text: str) -> Command:
    """`press`, `undo`, `move 3>7` or `die 4`; or as JSON, with the turn that it is meant for."""
    turn = None
    if text.startswith("{"):
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError("the command is not JSON") from None
        text, turn = body.get("command"), body.get("turn")
        if not isinstance(text, str) or not isinstance(turn, str | None):
            raise InputError('write it like {"command": "move 3>7", "turn": "..."}')
    verb, _, rest = text.strip().partition(" ")
    match one_of(verb, ("press", "undo", "move", "die"), "command"):
        case "move":
            return Choose(rest, turn=turn)
        case "die":
            return Tell(Pop.parse(rest), turn=turn)
        case "undo":
            return Undo(turn=turn)
    return Press(turn=turn)


def setting_in(name: str, text: str) -> dict[str, object]:
    """The brightness is in percent."""
    if one_of(name, ("brightness", "sound"), "setting") == "sound":
        return {"sound": _SOUND[one_of(text, _SOUND, "value")]}
    try:
        return {"brightness": float(text) / 100}
    except ValueError:
        raise InputError("the brightness is a number from 20 to 100") from None
