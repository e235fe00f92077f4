"""The table: what each gesture means in each phase.

Time only moves through `advance`, which runs every deadline on the way at its own moment. So the
same inputs at the same times give the same game, however late the caller wakes up.

    phase       a press                       NEXT                holding the dome
    rest        wakes the lights              wakes the lights    wakes, then the menu
    tryme       a show and chatter            -                   -
    menu        takes the option              steps, and stays    -
    choose/tell takes the option              steps, and stays    the menu
    pop         pops                          -                   the menu
    settling    ignored                       -                   the menu
    computer    ends the animation            -                   the menu
    over        the same setup again          -                   the menu
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from firmware_host.config.settings import Settings
from firmware_host.errors import InputError
from firmware_host.rules import Move
from firmware_host.table import menu
from firmware_host.table.asking import Asking
from firmware_host.table.choice import Question
from firmware_host.table.controls import STUCK, Controls, Gesture
from firmware_host.table.dice import Dice
from firmware_host.table.game import Game
from firmware_host.table.loose import ChatterWatch
from firmware_host.table.outputs import Cue, Output, View, event
from firmware_host.table.play import Play
from firmware_host.table.prompts import todo
from firmware_host.table.scenes import Scene, Stage
from firmware_host.table.seating import Seating
from firmware_host.table.setup import Setup

WIRES = ("dome", "tilt", "next", "switch_tryme", "switch_off")
#: The version of a recording. It rises when the same edges would make another game.
RECORDING = 2


class _Press(NamedTuple):
    """What the dome meant when it went down."""

    question: Question | None
    option: int


# The press that woke the lights or opened the menu: its release does nothing more.
_SPENT = _Press(Question("", ()), 0)


class Table:
    def __init__(
        self, settings: Settings, dice: Dice, game: Game, resumed: bool, recording: int
    ) -> None:
        self.now = 0.0
        #: The menu takes a new game's house rules and names from here.
        self.template = game.setup
        self._out: list[Output] = []
        self._controls = Controls(settings.timing, wary=recording > 1)
        self._chatter = {wire: ChatterWatch() for wire in WIRES}
        self._stage = Stage(settings.timing.hop_seconds)
        self._play = Play(settings, dice, self._stage, self._out)
        self._menu: Asking | None = None
        self._resting = False
        self._press: _Press | None = None
        self._last_release = -inf
        self._last_active = 0.0
        self._play.begin(game, self.now, resumed)

    @property
    def phase(self) -> str:
        if self._resting:
            return "rest"
        if self._controls.switch == "tryme" and self._play.phase != "settling":
            return "tryme"
        return "menu" if self._menu else self._play.phase

    @property
    def ticket(self) -> int:
        return self._play.ticket

    @property
    def view(self) -> View:
        play, phase, asking = self._play, self.phase, self._asking
        choice = asking.choice if asking else None
        if (
            choice
            and (press := self._press)
            and (press is _SPENT or press.question is choice.question)
        ):
            choice = choice._replace(pinned=press.option)
        return View(
            phase=phase,
            ticket=play.ticket,
            setup=play.game.setup,
            state=play.game.state,
            pop=play.referee.pop,
            scenes=self._stage.scenes,
            choice=choice,
            hint=play.thought if phase == "choose" else None,
            touched=self._controls.dome.touched or phase == "settling",
            switch=self._controls.switch,
            can_undo=play.game.can_undo,
            happened=play.referee.happened,
            todo=todo(phase, play.game.state, choice, play.referee),
        )

    @property
    def deadline(self) -> float:
        """When something next happens by itself."""
        return self._next()[0]

    def drain(self) -> list[Output]:
        outputs = self._out[:]
        self._out.clear()
        return outputs

    def advance(self, now: float) -> None:
        while (step := self._next())[0] <= now:
            self.now = max(self.now, step[0])
            step[1]()
        self.now = max(self.now, now)

    def configure(self, settings: Settings) -> None:
        self._play.settings = settings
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
            standing = closed == (self._play.settings.r2d2.closed_when == "standing")
            self._play.tilt.edge(standing, self.now)
        else:
            self._controls.edge(wire, closed, self.now)
        if loose := self._controls.is_loose(wire):
            self._press = None if wire == "dome" else self._press
        if self._chatter[wire].begins(self.now, loose):
            self._warn(f"The {wire} wire is chattering. Look for a loose contact.")

    def thought(self, ticket: int, move: Move) -> None:
        if ticket == self._play.ticket:
            self._play.thought = move

    # What the page can do. Each raises InputError, and changes nothing, if it cannot be done now.

    def tap(self) -> None:
        """A press that was not the real dome's."""
        held, self._press = self._press, None
        self._down(self.now)
        self._up(self.now, shaken=False)
        self._press = held

    def move(self, text: str) -> None:
        turn = self._play.game.state.turn
        if not turn or self._play.level:
            raise InputError("nobody is choosing a move")
        move = str(turn.find(text))
        self._take_over()
        self._play.move(move, self.now)

    def tell(self, text: str) -> None:
        pop = self._play.game.setup.rules.pop(text)
        if self._play.phase != "tell":
            raise InputError("the table is not asking what the die shows")
        self._take_over()
        self._play.tell(pop, self.now)

    def undo(self) -> None:
        if not self._play.game.can_undo:
            raise InputError("there is no choice to undo")
        self._take_over()
        self._play.undo(self.now)

    def new_game(self, setup: Setup) -> None:
        game = Game(setup)
        self._take_over()
        self.template = setup
        self._play.begin(game, self.now, resumed=False)

    def begin(self, game: Game, resumed: bool) -> None:
        self._menu = self._press = None
        self._play.begin(game, self.now, resumed)

    def _take_over(self) -> None:
        if self._controls.switch == "tryme":
            raise InputError("the switch is at TRY ME: slide it to ON to play")
        self._menu = None
        self._wake()
        self._stage.clear()

    @property
    def _asking(self) -> Asking | None:
        if self._resting or self._controls.switch == "tryme":
            return None
        return self._menu or self._play.asking

    def _next(self) -> tuple[float, Callable[[], None]]:
        steps = [(self._controls.deadline, self._gesture), (self._stage.deadline, self._cue)]
        phase = self.phase
        if phase == "menu":
            steps.append((self._last_active + menu.TIMEOUT, self._close_menu))
        elif phase in ("settling", "computer"):
            steps.append((self._play.deadline, self._play_on))
        elif phase != "rest":
            idle = self._play.settings.timing.rest_minutes * 60
            steps.append((self._last_active + idle, self._rest))
        return min(steps, key=lambda step: step[0])

    def _cue(self) -> None:
        self._out.append(Cue(self._stage.begin_next().kind))

    def _play_on(self) -> None:
        self._last_active = self.now
        self._play.due(self.now)

    def _rest(self) -> None:
        self._resting = True

    def _wake(self) -> None:
        self._last_active = self.now
        if self._resting:
            self._resting = False
            self._play.carry_on(self.now)

    def _gesture(self) -> None:
        was_trying = self._controls.switch == "tryme"
        match self._controls.due():
            case Gesture("down", at):
                self._down(at)
            case Gesture("up", at):
                self._up(at, shaken=True)
            case Gesture("hold") if self.phase not in ("menu", "tryme", "settling"):
                self._open_menu()
            case Gesture("stuck"):
                self._press = None
                self._warn(f"The dome has been down for {STUCK:.0f} s. Is its switch stuck?")
            case Gesture("next"):
                if asking := self._asking:
                    self._stage.clear()
                    asking.step(self.now)
                self._wake()
            case Gesture("switch"):
                self._wake()
                if was_trying != (self._controls.switch == "tryme"):
                    self._menu = self._press = None
                    self._stage.clear()
                    self._play.carry_on(self.now)

    def _down(self, at: float) -> None:
        double_hit = (
            at - self._last_release < self._play.settings.timing.double_hit_ms / 1000 - 1e-7
        )
        if self._resting:
            self._wake()
            self._press = _SPENT
        elif not double_hit and self.phase != "settling" and at >= self._play.settled_at:
            self._wake()
            asking = self._asking
            choice = asking.choice if asking else None
            self._press = (
                _Press(choice.question, choice.aimed_at(at)) if choice else _Press(None, 0)
            )

    def _up(self, at: float, shaken: bool) -> None:
        press, self._press = self._press, None
        if press is None:
            return
        self._last_release = at
        self._wake()
        asking, phase = self._asking, self.phase
        if press.question is not (asking.choice.question if asking else None):
            if asking:
                asking.restart(self._stage.free_at(self.now))
            return
        self._stage.clear()
        if phase == "tryme":
            self._out.append(Cue("chatter"))
            self._stage.add(Scene("tryme", self._play.game.state.board), self.now)
        elif self._menu:
            self._answer_menu(self._menu.take(press.option, self.now))
        elif asking:
            self._play.answer(press.option, self.now)
        elif phase == "pop":
            self._play.release(at, self.now, shaken)
        elif phase == "over":
            self.new_game(self._play.game.setup._replace(position=None))
        else:
            self._play.carry_on(self.now)

    def _open_menu(self) -> None:
        settings = self._play.settings
        dialogue = menu.menu(self.template, Seating(settings.board.corners))
        self._menu = Asking(dialogue, settings.timing.option_seconds, self.now)
        self._press = _SPENT
        self._stage.clear()
        self._wake()

    def _answer_menu(self, wish: str | Setup | None) -> None:
        if isinstance(wish, Setup):
            self.new_game(wish)
        elif wish == "undo" and self._play.game.can_undo:
            self.undo()
        elif wish is not None:
            if wish == "undo":
                self._play.referee.happened = "There is no choice to undo."
            self._close_menu()

    def _close_menu(self) -> None:
        self._menu = None
        self._play.carry_on(self.now)

    def _warn(self, message: str) -> None:
        self._out.append(event(self.now, "warning", message=message))
