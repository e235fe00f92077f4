"""A stored game, played again entry by entry."""

from collections.abc import Iterator

from firmware_host.game.game import Game, Outcome


def replay(game: Game) -> Iterator[Outcome]:
    return map(Game(game.setup).apply, game.entries)
