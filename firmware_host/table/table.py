"""The table: what each gesture and command means in each phase.

Time only moves through `advance`, which runs every deadline on the way at its own moment. So the
same inputs at the same times give the same game, however late the caller wakes up.

After every entry `_await` looks at the game afresh and sets up exactly one wait: for a press, for
an answer, or for a computer. `turn` changes each time, so a late answer is never misapplied.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from firmware_host.config.settings import Settings
from firmware_host.errors import BrokenEdition, InputError, StaleTurn
from firmware_host.game.dice import Dice
from firmware_host.game.entry import Entry
from firmware_host.game.game import Game
from firmware_host.game.setup import Setup
from firmware_host.rules import Colour, Move, Pop, Rules
from firmware_host.rules.edition import Edition
from firmware_host.rules.registry import built_in
from firmware_host.table import menu
from firmware_host.table.commands import Choose, Command, NewGame, Press, Tell, Undo
from firmware_host.table.dialogues import which_move, which_pop
from firmware_host.table.errands import Errand, FindEditions, Save, Think
from firmware_host.table.events import (
    Asked,
    Cause,
    Cue,
    Entered,
    Event,
    NothingToUndo,
    OptionLit,
    Resumed,
    Shaken,
    Started,
    Warned,
)
from firmware_host.table.news import events_of, scenes_of
from firmware_host.table.popping import Popping, told
from firmware_host.table.question import Conversation, Cycle, Question, Sign
from firmware_host.table.stage import Scene, Stage
from firmware_host.table.view import Phase, View
from firmware_host.table.wires.controls import STUCK, WIRES, Controls, Gesture
from firmware_host.table.wires.loose import LooseWatch

#: The version of a recording. It rises when the same edges would make another game.
RECORDING = 2
_MOST_FAILED_POPS = 5  # in a row, of a plug-in


class _Aim(NamedTuple):
    """What the dome meant when it went down."""

    question: Question | None = None
    option: int = 0
    spent: bool = False  # it woke the lights or opened the menu, and its release does no more


class _Release(NamedTuple):
    at: float
    option: int
    shaken: bool


class Table:
    """`run` tells this table's turns from those of an earlier start."""

    def __init__(self, settings: Settings, dice: Dice, recording: int, run: str) -> None:
        self.now = 0.0
        #: Those that the menu offers.
        self.editions: Sequence[Edition] = ()
        self._settings = settings
        self._run, self._turns = run, 0
        self._out: list[Event | Errand] = []
        self._controls = Controls(settings.timing, wary=recording > 1)
        self._loose = {wire: LooseWatch() for wire in WIRES}
        self._stage = Stage(settings.timing.hop_seconds)
        self._popping = Popping(settings, dice, self._out.append)
        self._menu: Conversation | None = None
        self._aim: _Aim | None = None
        self._announced: tuple[Question, int] | None = None
        self._resting = False
        self._last_release = -inf
        self._last_active = 0.0

    def begin(self, game: Game, resumed: bool, template: Setup) -> None:
        """The menu takes a new game's house rules and names from `template`."""
        self.template = template
        self._game, state = game, game.state
        self._pop: Pop | None = state.pop
        self._popper: Colour | None = None
        self._failed_pops = 0
        self._menu = None
        self._stage.clear()
        self._happened: Event = (Resumed if resumed else Started)(self.now, game.setup, state)
        if resumed:
            for colour in game.setup.colours:
                self._stage.add(Scene("resume", state.board, colour), self.now)
        else:
            self._out.append(Save(game))
            self._stage.add(Scene("welcome", state.board), self.now)
        self._out.append(self._happened)
        self._await()

    @property
    def turn(self) -> str:
        return f"{self._run}-{self._turns}"

    @property
    def phase(self) -> Phase:
        state = self._game.state
        if self._resting:
            return Phase.REST
        if self._popping.released is not None and not self._menu:
            return Phase.SETTLING
        if self._controls.switch == "tryme":
            return Phase.TRYME
        if self._menu:
            return Phase.MENU
        if state.colour is None:
            return Phase.OVER
        if self._level:
            return Phase.COMPUTER
        return Phase.CHOOSE if state.turn else Phase.TELL if state.shake else Phase.POP

    @property
    def view(self) -> View:
        game, phase = self._game, self.phase
        return View(
            phase=phase,
            turn=self.turn,
            setup=game.setup,
            state=game.state,
            pop=self._pop,
            popper=self._popper,
            scenes=self._stage.scenes,
            cycle=self._cycle,
            hint=self._thought if phase is Phase.CHOOSE else None,
            touched=self._controls.dome.touched or phase is Phase.SETTLING,
            switch=self._controls.switch,
            can_undo=game.can_undo,
            happened=self._happened,
        )

    @property
    def deadline(self) -> float:
        """When something next happens by itself."""
        return self._next()[0]

    def drain(self) -> list[Event | Errand]:
        outputs = self._out[:]
        self._out.clear()
        return outputs

    def advance(self, now: float) -> None:
        while (step := self._next())[0] <= now:
            self.now = max(self.now, step[0])
            step[1]()
        self.now = max(self.now, now)

    def configure(self, settings: Settings) -> None:
        self._settings = self._popping.settings = settings
        self._stage.hop_seconds = settings.timing.hop_seconds
        self._controls.retime(settings.timing)

    def found(self, wire: str, closed: bool) -> None:
        """Before any edge: how the wire stood when the table started."""
        if wire == "tilt":
            self.edge(wire, closed, self.now)
        elif closed:
            self._controls.found_closed(wire)

    def edge(self, wire: str, closed: bool, at: float) -> None:
        self.advance(at)
        if wire == "tilt":
            standing = closed == (self._settings.figure.closed_when == "standing")
            self._popping.tilt.edge(standing, self.now)
        else:
            self._controls.edge(wire, closed, self.now)
        if (loose := self._controls.is_loose(wire)) and wire == "dome":
            self._aim = None
        if self._loose[wire].begins(self.now, loose):
            self._out.append(Warned(self.now, Cause.LOOSE_WIRE, {"wire": wire}))

    def thought(self, turn: str, move: Move) -> None:
        if turn == self.turn:
            self._thought: Move | None = move

    def obey(self, command: Command) -> None:
        """Raises InputError, and changes nothing, if it cannot be done now."""
        game, state = self._game, self._game.state
        if command.turn not in (None, self.turn):
            raise StaleTurn("that turn has been played already")
        match command:
            case Press():
                held, self._aim = self._aim, None
                self._down(self.now)
                self._up(self.now, shaken=False)
                self._aim = held
            case Choose(text):
                if not state.turn or self._level:
                    raise InputError("nobody is choosing a move")
                move = state.turn.find(text)
                self._take_over()
                self._move(move)
            case Tell(pop):
                game.setup.rules.check(pop)
                if not state.shake or self._level:
                    raise InputError("the table is not asking what the die shows")
                self._take_over()
                self._enter(told(game, pop))
            case Undo():
                if not game.can_undo:
                    raise InputError("there is no choice to undo")
                self._take_over()
                self._enter(Entry("undo"))
            case NewGame(setup):
                game = Game(setup)
                self._take_over()
                self.begin(game, False, setup)

    def _take_over(self) -> None:
        if self._controls.switch == "tryme":
            raise InputError("the switch is at TRY ME: slide it to ON to play")
        self._menu = None
        self._wake()
        self._stage.clear()

    # The game.

    @property
    def _level(self) -> str | None:
        colour = self._game.state.colour
        return None if colour is None else self._game.setup.seat(colour).level

    def _move(self, move: Move) -> None:
        self._enter(Entry("move", self._game.state.colour, str(move)))

    def _enter(self, entry: Entry) -> None:
        try:
            outcome = self._game.apply(entry)
        except BrokenEdition as error:
            self._plug_in_failed(error)
            return
        self._failed_pops = 0
        self._pop, self._happened = outcome.pop, Entered(self.now, outcome)
        if entry.kind in ("pop", "move"):
            self._popper = entry.colour
        self._out += [Save(self._game), *events_of(outcome, self.now)]
        for scene in scenes_of(outcome):
            self._stage.add(scene, self.now)
        self._await()

    def _plug_in_failed(self, error: BrokenEdition) -> None:
        """The pop is made again. If none will do, the game is left whole and another begins."""
        if not self._failed_pops:
            details = {"edition": error.edition, "reason": error.cause}
            self._out.append(Warned(self.now, Cause.PLUG_IN_FAILED, details))
        self._failed_pops += 1
        if self._failed_pops < _MOST_FAILED_POPS:
            self._await()
        else:
            setup = Setup(Rules(), self._game.setup.seats, self._game.setup.paired)
            self.begin(Game(setup), False, setup)

    def _await(self) -> None:
        state, rules, level = self._game.state, self._game.setup.rules, self._level
        self._turns += 1
        self._asking: Conversation | None = None
        self._thought = self._popping.released = None
        period = self._settings.timing.option_seconds
        if state.turn and not level:
            self._asking = Conversation(which_move(state.turn.legal_moves), period, self.now)
        elif state.shake and state.colour is not None and not level:
            self._asking = Conversation(which_pop(rules, state.colour), period, self.now)
        if state.turn and (level or self._settings.hints):
            stands = self._popping.stands
            self._out.append(Think(self.turn, level or "expert", rules, state.turn, stands))
        self._carry_on()

    def _carry_on(self) -> None:
        """After a pause or a skipped animation, give the wait its full time again."""
        free = self._stage.free_at(self.now)
        if self._asking:
            self._asking.restart(free)
        self._computer_at = free + self._settings.timing.computer_seconds

    # Questions.

    @property
    def _conversation(self) -> Conversation | None:
        if self._resting or self._controls.switch == "tryme":
            return None
        return self._menu or self._asking

    @property
    def _cycle(self) -> Cycle | None:
        """As it is shown: a dome that is down holds its option still."""
        if not (conversation := self._conversation):
            return None
        cycle, aim = conversation.cycle, self._aim
        if aim and (aim.spent or aim.question is cycle.question):
            return cycle._replace(pinned=aim.option)
        return cycle

    def _announcement_due(self) -> float:
        if not (cycle := self._cycle):
            return inf
        question, index = self._announced or (None, 0)
        if question is cycle.question and index == cycle.shown(self.now):
            return cycle.next_change(self.now)
        return self._stage.free_at(self.now)

    def _announce(self) -> None:
        cycle, setup, state = self._cycle, self._game.setup, self._game.state
        assert cycle is not None
        if not (self._announced and self._announced[0] is cycle.question):
            self._out.append(Asked(self.now, setup, state, cycle.question))
        self._announced = cycle.question, cycle.shown(self.now)
        self._out.append(OptionLit(self.now, setup, state, *self._announced))

    # Time.

    def _next(self) -> tuple[float, Callable[[], None]]:
        row = _PHASES[self.phase]
        steps = [
            (self._controls.deadline, self._gesture),
            (self._stage.deadline, self._cue),
            (row.waits_until(self), lambda: row.then(self)),
            (self._announcement_due(), self._announce),
        ]
        return min(steps, key=lambda step: step[0])

    def _cue(self) -> None:
        scene = self._stage.begin_next()
        self._out.append(Cue(self.now, scene.kind, scene.effect.tune if scene.effect else None))

    def _idle_at(self) -> float:
        return self._last_active + self._settings.timing.rest_minutes * 60

    def _rest(self) -> None:
        self._resting, self._announced = True, None

    def _wake(self) -> None:
        self._last_active = self.now
        if self._resting:
            self._resting = False
            self._carry_on()

    def _settle(self) -> None:
        self._wake()
        self._enter(self._popping.settle(self._game, self.now))

    def _computer_due(self) -> float:
        return inf if self._game.state.turn and not self._thought else self._computer_at

    def _computer_plays(self) -> None:
        self._wake()
        if self._thought:
            self._move(self._thought)
        else:
            self._pop_dome(_Release(self.now, 0, shaken=False))

    # Gestures.

    def _gesture(self) -> None:
        was_trying = self._controls.switch == "tryme"
        match self._controls.due():
            case Gesture("down", at):
                self._down(at)
            case Gesture("up", at):
                self._out.append(Shaken(self.now))
                self._up(at, shaken=True)
            case Gesture("hold") if _PHASES[self.phase].opens_menu:
                self._open_menu()
            case Gesture("stuck"):
                self._aim = None
                self._out.append(Warned(self.now, Cause.STUCK_DOME, {"count": int(STUCK)}))
            case Gesture("next"):
                if conversation := self._conversation:
                    self._stage.clear()
                    conversation.step(self.now)
                self._wake()
            case Gesture("switch"):
                self._wake()
                if was_trying != (self._controls.switch == "tryme"):
                    self._aim = None
                    self._stage.clear()
                    self._close_menu()

    def _down(self, at: float) -> None:
        double_hit = at - self._last_release < self._settings.timing.double_hit_ms / 1000 - 1e-7
        if self._resting:
            self._wake()
            self._aim = _Aim(spent=True)
        elif not double_hit and self.phase is not Phase.SETTLING and at >= self._popping.settled_at:
            self._wake()
            cycle = self._conversation.cycle if self._conversation else None
            self._aim = _Aim(cycle.question, cycle.aimed_at(at)) if cycle else _Aim()

    def _up(self, at: float, shaken: bool) -> None:
        aim, self._aim = self._aim, None
        if aim is None:
            return
        self._last_release = at
        self._wake()
        conversation = self._conversation
        if aim.spent or aim.question is not (conversation and conversation.cycle.question):
            if conversation:
                conversation.restart(self._stage.free_at(self.now))
            return
        self._stage.clear()
        _PHASES[self.phase].pressed(self, _Release(at, aim.option, shaken))

    def _pop_dome(self, release: _Release) -> None:
        self._out.append(Cue(self.now, "chatter"))
        if entry := self._popping.release(self._game, release.at, release.shaken):
            self._enter(entry)

    def _answer(self, release: _Release) -> None:
        assert self._asking is not None
        answer = self._asking.take(release.option, self.now)
        if isinstance(answer, Move):
            self._move(answer)
        elif isinstance(answer, Pop):
            self._enter(told(self._game, answer))

    def _hurry(self, _: _Release) -> None:
        self._carry_on()

    def _play_again(self, _: _Release) -> None:
        self.obey(NewGame(self._game.setup._replace(position=None)))

    def _show_off(self, _: _Release) -> None:
        self._out.append(Cue(self.now, "chatter"))
        self._stage.add(Scene("tryme", self._game.state.board), self.now)

    # The menu.

    def _open_menu(self) -> None:
        self._out.append(FindEditions())
        dialogue = menu.menu(self.template, lambda: self.editions or built_in())
        self._menu = Conversation(dialogue, self._settings.timing.option_seconds, self.now)
        self._aim = _Aim(spent=True)
        self._stage.clear()
        self._wake()

    def _answer_menu(self, release: _Release) -> None:
        assert self._menu is not None
        match self._menu.take(release.option, self.now):
            case Setup() as setup:
                self.obey(NewGame(setup))
            case Sign.UNDO if self._game.can_undo:
                self.obey(Undo())
            case Sign.UNDO:
                self._happened = NothingToUndo(self.now)
                self._close_menu()
            case Sign.RESUME:
                self._close_menu()

    def _menu_due(self) -> float:
        return self._last_active + menu.TIMEOUT

    def _close_menu(self) -> None:
        self._menu = None
        self._carry_on()


class _Row(NamedTuple):
    pressed: Callable[[Table, _Release], None]
    waits_until: Callable[[Table], float] = Table._idle_at
    then: Callable[[Table], None] = Table._rest
    opens_menu: bool = True  # when the dome is held


#: For each phase: what a press does, and what happens when nobody presses.
_PHASES = {
    Phase.POP: _Row(Table._pop_dome),
    Phase.SETTLING: _Row(Table._hurry, lambda t: t._popping.deadline, Table._settle, False),
    Phase.TELL: _Row(Table._answer),
    Phase.CHOOSE: _Row(Table._answer),
    Phase.COMPUTER: _Row(Table._hurry, Table._computer_due, Table._computer_plays),
    Phase.OVER: _Row(Table._play_again),
    Phase.MENU: _Row(Table._answer_menu, Table._menu_due, Table._close_menu, False),
    Phase.TRYME: _Row(Table._show_off, opens_menu=False),
    Phase.REST: _Row(Table._hurry, lambda _: inf),
}
