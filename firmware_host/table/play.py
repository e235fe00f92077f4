"""The turn in hand: what the game waits for, and getting it from a person or a computer.

After every journal entry `_ask` looks at the game afresh and sets up exactly one wait: for a press,
for an answer, or for a computer. `ticket` changes each time, so a late answer is never misapplied.
"""

from math import inf

from firmware_host.config.settings import Settings
from firmware_host.rules import Move, Pop
from firmware_host.rules.pop import R2
from firmware_host.table.asking import Asking
from firmware_host.table.dice import Dice
from firmware_host.table.entry import AGAIN, SENSED, TOLD, Entry
from firmware_host.table.game import Game
from firmware_host.table.outputs import Cue, Output, Rolled, Think, event
from firmware_host.table.questions import which_move, which_pop
from firmware_host.table.referee import Referee
from firmware_host.table.scenes import Stage
from firmware_host.table.seating import Seating
from firmware_host.table.tilt import STUCK_POPS, Tilt


class Play:
    referee: Referee

    def __init__(self, settings: Settings, dice: Dice, stage: Stage, out: list[Output]) -> None:
        self.settings = settings
        self.tilt = Tilt()
        self.ticket = 0
        self.asking: Asking | None = None
        self.thought: Move | None = None  # the computer's move, or the hint for a person
        self.settled_at = -inf
        self._dice = dice
        self._stage = stage
        self._out = out
        self._released: float | None = None  # set while R2-D2 settles
        self._computer_at = inf

    @property
    def game(self) -> Game:
        return self.referee.game

    @property
    def level(self) -> str | None:
        colour = self.game.state.colour
        return None if colour is None else self.game.setup.seat(colour).level

    @property
    def phase(self) -> str:
        state = self.game.state
        if state.colour is None:
            return "over"
        if self._released is not None:
            return "settling"
        if self.level:
            return "computer"
        return "choose" if state.turn else "tell" if state.shake else "pop"

    @property
    def deadline(self) -> float:
        if self._released is not None:
            return self.tilt.verdict_time(self._released)
        return inf if self.game.state.turn and not self.thought else self._computer_at

    def due(self, now: float) -> None:
        if self._released is not None:
            self._read_tilt(self._released, now)
        elif self.thought:
            self.move(str(self.thought), now)
        else:
            self._out.append(Cue("chatter"))
            self._pop(now, self._draw_stance(self._seen_chance))

    def begin(self, game: Game, now: float, resumed: bool) -> None:
        self.referee = Referee(game, Seating(self.settings.board.corners), self._stage, self._out)
        self.referee.begin(now, resumed)
        self._ask(now)

    def carry_on(self, now: float) -> None:
        """After a pause or a skipped animation, give the wait its full time again."""
        free = self._stage.free_at(now)
        if self.asking:
            self.asking.restart(free)
        self._computer_at = free + self.settings.timing.computer_seconds if self.level else inf

    def release(self, at: float, now: float, shaken: bool) -> None:
        """A person popped. `shaken` is False when it was not the real dome."""
        self._out.append(Cue("chatter"))
        if not (self._r2d2_counts and shaken and self.settings.pins.tilt):
            self._pop(now, self._draw_stance(self._seen_chance))
        else:
            self._released = at

    def answer(self, index: int, now: float) -> None:
        assert self.asking is not None
        answer = self.asking.take(index, now)
        if isinstance(answer, Move):
            self.move(str(answer), now)
        elif isinstance(answer, Pop):
            self.tell(answer, now)

    def move(self, text: str, now: float) -> None:
        self._enter(Entry("move", self.game.state.colour, text), now)

    def tell(self, pop: Pop, now: float) -> None:
        state = self.game.state
        assert state.shake is not None
        if self.game.setup.rules.edition.r2d2:
            pop = Pop(pop.number, R2 if state.shake.value == "standing" else "")
        self._enter(Entry(state.expects, state.colour, str(pop), (*state.shake.tags, TOLD)), now)

    def undo(self, now: float) -> None:
        self._enter(Entry("undo"), now)

    @property
    def _r2d2_counts(self) -> bool:
        game = self.game
        return game.setup.rules.edition.r2d2 and not game.state.contenders

    @property
    def _seen_chance(self) -> float:
        configured = self.settings.r2d2.stand_chance
        return self._dice.seen_chance(configured) if self.settings.pins.tilt else configured

    def _draw_stance(self, chance: float) -> bool:
        return self._r2d2_counts and self._dice.draw_stance(chance)

    def _read_tilt(self, release: float, now: float) -> None:
        self.settled_at = now
        if self.tilt.stuck:
            self._pop(now, self._draw_stance(self.settings.r2d2.stand_chance))
            return
        stood = self.tilt.verdict(release)
        if self.tilt.stuck:
            message = (
                f"R2-D2's tilt switch is stuck: it read standing for {STUCK_POPS} pops without "
                "moving. His stance is drawn at random until it moves again."
            )
            self._out.append(event(now, "warning", message=message))
        self._pop(now, stood, (SENSED,))

    def _pop(self, now: float, stood: bool, tags: tuple[str, ...] = ()) -> None:
        game, state = self.game, self.game.state
        if self.settings.die == "real" and not self.level:
            entry = Entry("shake", state.colour, "standing" if stood else "fallen", tags)
        elif game.owed:
            entry = Entry(state.expects, state.colour, str(game.owed[0]), (AGAIN,))
        else:
            pop = self._dice.roll(game.setup.rules)
            self._out.append(Rolled(pop))
            entry = Entry(
                state.expects, state.colour, str(Pop(pop.number, R2) if stood else pop), tags
            )
        if SENSED in entry.tags:
            self._dice.note_sensed(stood)
        self._enter(entry, now)

    def _enter(self, entry: Entry, now: float) -> None:
        self.referee.enter(entry, now)
        self._ask(now)

    def _ask(self, now: float) -> None:
        state, rules, words = self.game.state, self.game.setup.rules, self.referee.words
        self.ticket += 1
        self.asking = self.thought = self._released = None
        period = self.settings.timing.option_seconds
        if state.turn and not self.level:
            self.asking = Asking(which_move(state.turn.legal_moves, words), period, now)
        elif state.shake and state.colour is not None and not self.level:
            self.asking = Asking(which_pop(rules, state.colour, words), period, now)
        if state.turn and (self.level or self.settings.hints):
            level = self.level or "expert"
            self._out.append(Think(self.ticket, level, rules, state.turn, self._seen_chance))
        self.carry_on(now)
