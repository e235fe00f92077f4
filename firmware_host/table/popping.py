"""From a released dome to an entry for the journal: the dice, and the figure's stance."""

from collections.abc import Callable
from math import inf

from firmware_host.config.settings import Settings
from firmware_host.game.dice import Dice
from firmware_host.game.entry import AGAIN, SENSED, TOLD, Entry
from firmware_host.game.game import Game
from firmware_host.rules import Pop
from firmware_host.table.errands import NoteRoll
from firmware_host.table.events import Cause, Warned
from firmware_host.table.wires.tilt import STUCK_POPS, Tilt


class Popping:
    def __init__(
        self, settings: Settings, dice: Dice, put: Callable[[NoteRoll | Warned], None]
    ) -> None:
        self.settings = settings
        self.tilt = Tilt()
        #: When the dome was let go, for as long as the figure settles.
        self.released: float | None = None
        self.settled_at = -inf
        self._dice = dice
        self._put = put

    @property
    def deadline(self) -> float:
        return inf if self.released is None else self.tilt.verdict_time(self.released)

    @property
    def stands(self) -> float:
        """How often the figure stands at this table."""
        configured = self.settings.figure.stand_chance
        return self._dice.seen_chance(configured) if self.settings.pins.tilt else configured

    def release(self, game: Game, at: float, shaken: bool) -> Entry | None:
        """None while the figure settles. `shaken` is False when it was not the real dome."""
        if _figure_counts(game) and shaken and self.settings.pins.tilt:
            self.released = at
            return None
        return self._entry(game, _figure_counts(game) and self._dice.draw_stance(self.stands))

    def settle(self, game: Game, now: float) -> Entry:
        assert self.released is not None
        self.settled_at = now
        if self.tilt.stuck:
            return self._entry(game, self._dice.draw_stance(self.settings.figure.stand_chance))
        stood, figure = self.tilt.verdict(self.released), game.setup.rules.edition.figure
        if self.tilt.stuck and figure:
            self._put(Warned(now, Cause.STUCK_TILT, {"figure": figure.name, "count": STUCK_POPS}))
        return self._entry(game, stood, (SENSED,))

    def _entry(self, game: Game, stood: bool, tags: tuple[str, ...] = ()) -> Entry:
        state = game.state
        assert state.colour is not None
        if self.settings.die != "electronic" and not game.setup.seat(state.colour).level:
            entry = Entry("shake", state.colour, "standing" if stood else "fallen", tags)
        elif game.owed:
            entry = Entry(state.expects, state.colour, str(game.owed[0]), (AGAIN,))
        else:
            pop = self._dice.roll(game.setup.rules)
            self._put(NoteRoll(pop))
            entry = Entry(state.expects, state.colour, str(_with_stance(game, pop, stood)), tags)
        if SENSED in entry.tags:
            self._dice.note_sensed(stood)
        return entry


def told(game: Game, pop: Pop, settings: Settings, tag: str = TOLD) -> Entry:
    """The entry for what a person, or the camera, says that the real die shows."""
    state = game.state
    assert state.shake is not None
    if not stance_is_seen(game, settings):
        pop = _with_stance(game, pop, state.shake.value == "standing")
    return Entry(state.expects, state.colour, str(pop), (*state.shake.tags, tag))


def stance_is_seen(game: Game, settings: Settings) -> bool:
    """With a camera and no tilt sensor, it is read or told like a die."""
    return settings.die == "camera" and not settings.pins.tilt and _figure_counts(game)


def _figure_counts(game: Game) -> bool:
    return bool(game.setup.rules.edition.figure) and not game.state.contenders


def _with_stance(game: Game, pop: Pop, stood: bool) -> Pop:
    figure = game.setup.rules.edition.figure
    return Pop(pop.number, figure.symbol.name if stood else "") if figure else pop
