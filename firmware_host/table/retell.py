"""A stored game, told again step by step."""

from collections.abc import Iterator

from firmware_host.rules import Pop, Position
from firmware_host.table.game import Game
from firmware_host.table.seating import Seating
from firmware_host.table.words import Words


def retell(game: Game, seating: Seating) -> Iterator[tuple[str, Position, Pop | None]]:
    """What happened, the board after it, and the pop."""
    replayed, words = Game(game.setup), Words(game.setup, seating)
    yield words.new_game(), replayed.state.board, None
    for entry in game.entries:
        before = replayed.state
        replayed.apply(entry)
        if entry.kind == "undo":
            yield words.UNDONE, replayed.state.board, replayed.state.pop
        elif entry.kind != "shake":
            pop = before.pop or Pop.parse(entry.value)
            yield words.entry(before, replayed, pop), replayed.state.board, pop
