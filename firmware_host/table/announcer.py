"""Says when a question or a move to copy begins to show, and each option as it lights."""

from collections.abc import Iterator
from math import inf

from firmware_host.game.game import Game
from firmware_host.table.copying import Copy
from firmware_host.table.events import Asked, Event, OptionLit, ToCopy
from firmware_host.table.question import Cycle, Question


class Announcer:
    def __init__(self) -> None:
        self._said: Question | Copy | None = None
        self._index = 0

    def forget(self) -> None:
        self._said = None

    def due(self, showing: Cycle | Copy | None, now: float, shows_at: float) -> float:
        if showing is None or showing is self._said:
            return inf
        if isinstance(showing, Copy) or self._said is not showing.question:
            return shows_at
        return showing.next_change(now) if self._index == showing.shown(now) else shows_at

    def announce(self, showing: Cycle | Copy, game: Game, now: float) -> Iterator[Event]:
        if isinstance(showing, Copy):
            self._said = showing
            yield ToCopy(now, game.setup, game.state, showing)
            return
        if self._said is not showing.question:
            yield Asked(now, game.setup, game.state, showing.question)
        self._said, self._index = showing.question, showing.shown(now)
        yield OptionLit(now, game.setup, game.state, showing.question, self._index)
