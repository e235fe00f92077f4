"""A game going on: each entry's events and scenes, and then exactly one wait.

That is for a peg to be copied, a press, an answer or a computer. `turn` changes each time, so a
late answer is never misapplied. It knows nothing of buttons, the menu or the switch.
"""

from collections.abc import Callable
from math import inf

from firmware_host.errors import BrokenEdition, InputError
from firmware_host.game.entry import SEEN, Entry
from firmware_host.game.game import Game, Outcome
from firmware_host.rules import Colour, Move, Pop
from firmware_host.table.copying import Copy, copies_of
from firmware_host.table.dialogues import which_move, which_pop
from firmware_host.table.errands import Errand, Save, Think
from firmware_host.table.events import Cause, Cue, Entered, Event, Looking, Resumed, Started, Warned
from firmware_host.table.guard import Guard
from firmware_host.table.manners import Manners
from firmware_host.table.news import events_of, scenes_of
from firmware_host.table.popping import Popping, stance_is_seen, told
from firmware_host.table.question import Conversation, Cycle, Option, Sign
from firmware_host.table.stage import Scene, Stage
from firmware_host.table.view import Phase
from firmware_host.text import quoted

_MOST_FAILED_POPS = 5  # in a row, of a plug-in
_CAMERA_PATIENCE = 7.0
_QUICK = 0.1  # a computer's pause when nobody is left to wait for it


class Flow:
    """One for each game that begins or comes back. `name` tells its turns from any other's."""

    def __init__(
        self,
        game: Game,
        name: str,
        manners: Manners,
        popping: Popping,
        put: Callable[[Event | Errand], None],
    ) -> None:
        self.game = game
        self.manners = manners
        self.stage = Stage(manners.pace.hop_seconds)
        self.guard = Guard(self.stage)
        self.pop: Pop | None = game.state.pop
        self.popper: Colour | None = None
        self.asking: Conversation | None = None
        self.copies: list[Copy] = []
        self.thought: Move | None = None  # the computer's move, or the hint for a person
        #: Whether the latest answer was a program's, which waits for no guard.
        self.insisted = False
        self._name, self._turns = name, 0
        self._popping = popping
        self._put = put
        self._failed_pops = 0
        self._computer_at = inf
        self._looks_until = inf  # while the camera has the pop

    @property
    def turn(self) -> str:
        return f"{self._name}-{self._turns}"

    @property
    def level(self) -> str | None:
        colour = self.game.state.colour
        return None if colour is None else self.game.setup.seat(colour).level

    @property
    def phase(self) -> Phase:
        state = self.game.state
        if self._popping.released is not None or self._looks_until < inf:
            return Phase.SETTLING
        if self.copies:
            return Phase.COPY
        if state.colour is None:
            return Phase.OVER
        if self.level:
            return Phase.COMPUTER
        return Phase.CHOOSE if state.turn else Phase.TELL if state.shake else Phase.POP

    @property
    def settles_at(self) -> float:
        return min(self._popping.deadline, self._looks_until)

    @property
    def computer_due(self) -> float:
        return inf if self.game.state.turn and not self.thought else self._computer_at

    @property
    def is_hopeless(self) -> bool:
        """Its plug-in can play no pop."""
        return self._failed_pops >= _MOST_FAILED_POPS

    def begin(self, now: float, resumed: bool) -> None:
        setup, state = self.game.setup, self.game.state
        self.happened: Event = (Resumed if resumed else Started)(now, setup, state)
        self._put(self.happened)
        if not self.manners.settings.lights.can_show(setup.rules.board, setup.rules.board):
            self._put(Warned(now, Cause.OTHER_BOARD, {}))
        if resumed:
            for colour in setup.colours:
                self.stage.add(Scene("resume", state.board, colour), now)
        else:
            self.stage.add(Scene("welcome", state.board), now)
        if resumed and self.manners.settings.pegs == "real":
            self.copies = [Copy(state.board)]
            self.set_guard(now)
        self._await(now)

    def release(self, at: float, now: float, shaken: bool) -> None:
        if not self._is_quick:
            self._put(Cue(now, "chatter"))
        if entry := self._popping.release(self.game, at, shaken):
            self._popped(entry, at if shaken else None, now)

    def settle(self, now: float) -> None:
        if (released := self._popping.released) is None:
            self.seen(None, False, now)  # the camera has not answered
        else:
            self._popped(self._popping.settle(self.game, now), released, now)

    def seen(self, pop: Pop | None, whole: bool, now: float) -> None:
        """What the camera is sure of. The rest is asked."""
        if self._looks_until == inf or not self.asking:
            raise InputError("the table is not waiting for the camera")
        self._looks_until, self._popping.settled_at = inf, now
        if pop and whole:
            self.enter(told(self.game, pop, self.manners.settings, SEEN), now)
            return
        if pop and self._faces:
            self.asking.take(pop.number - 1, now)
        self.set_guard(now)
        self.carry_on(now)

    def _popped(self, entry: Entry, released: float | None, now: float) -> None:
        """`released` is None if the real dome was not pressed, and so its dice lie as before."""
        self.enter(entry, now)
        if self.manners.settings.die == "camera" and entry.kind == "shake" and released is not None:
            self._looks_until = now + _CAMERA_PATIENCE
            self._put(Looking(now, self.game.setup, self.game.state, f"{self.turn}.", released))

    def computer_plays(self, now: float) -> None:
        self.insisted = False
        if self.thought:
            self.move(self.thought, now)
        else:
            self.release(now, now, shaken=False)

    def answer(self, index: int, now: float) -> None:
        assert self.asking is not None
        answer = self.asking.take(index, now)
        if isinstance(answer, Move):
            self.move(answer, now)
        elif isinstance(answer, Pop):
            self.enter(told(self.game, answer, self.manners.settings), now)
        else:
            self.set_guard(now)
            self.carry_on(now)

    def point(self, text: str, now: float) -> None:
        """Ask afresh, and answer as far as that goes without playing."""
        asking, state = self._conversation(now), self.game.state
        place, wanted = self.game.setup.rules.board.place_text, "".join(text.split()).lower()

        def is_it(option: Option) -> bool:
            names = [name for m in option.moves for name in (str(m), place(m.origin, m.colour))]
            return wanted in map(str.lower, names if state.turn else [str(option.value)])

        def find(cycle: Cycle) -> int | None:
            return next((n for n, o in enumerate(cycle.question.options) if is_it(o)), None)

        if not asking or (index := find(asking.cycle)) is None:
            raise InputError(f"{quoted(text)} is not among the options")
        sign = asking.cycle.question.options[index].sign
        if sign in (Sign.PEG, Sign.SAME_PEG) or (state.shake and self._faces):
            asking.take(index, now)
            index = find(asking.cycle) or 0
        asking.pin(index)
        self.asking = asking

    def copied(self, now: float) -> None:
        del self.copies[0]
        self.set_guard(now)
        self.carry_on(now)

    def move(self, move: Move, now: float) -> None:
        self.enter(Entry("move", self.game.state.colour, str(move)), now)

    def enter(self, entry: Entry, now: float) -> None:
        quick = self._is_quick
        try:
            outcome = self.game.apply(entry)
        except BrokenEdition as error:  # then the pop is made again
            if not self._failed_pops:
                details = {"edition": error.edition, "reason": error.cause}
                self._put(Warned(now, Cause.PLUG_IN_FAILED, details))
            self._failed_pops += 1
        else:
            self._tell(outcome, now, quick and entry.kind != "undo")
        self._await(now)

    def set_guard(self, now: float) -> None:
        self.guard.set(now, self.manners.pace.guard_seconds)

    def restart(self, conversation: Conversation, now: float) -> None:
        conversation.restart(self.stage.free_at(now), -inf if self.insisted else self.guard.ends)

    def carry_on(self, now: float) -> None:
        """After a pause or a skipped animation, give the wait its full time again."""
        if self.asking:
            self.restart(self.asking, now)
        pause = _QUICK if self._is_quick else self.manners.pace.computer_seconds
        self._computer_at = self.stage.free_at(now) + pause

    def hurried(self, now: float) -> None:
        """The scenes end sooner. However often that is done, nothing comes later for it."""
        due = self._computer_at
        if self.asking and now >= self.asking.cycle.since:
            return
        self.carry_on(now)
        if self.manners.careful:
            self._computer_at = min(due, self._computer_at)

    @property
    def _faces(self) -> tuple[str, ...]:
        rules, settings = self.game.setup.rules, self.manners.settings
        if stance_is_seen(self.game, settings):
            return "", *rules.symbols
        # The camera does not look at a symbol that cannot count.
        return (
            () if settings.die == "camera" and self.game.state.contenders else rules.edition.faces
        )

    @property
    def _is_quick(self) -> bool:
        return self.manners.careful and self.game.only_computers_left

    def _tell(self, outcome: Outcome, now: float, quick: bool) -> None:
        entry, state, careful = outcome.entry, outcome.after, self.manners.careful
        self._failed_pops = 0
        self.pop, self.happened = outcome.pop, Entered(now, outcome)
        if entry.kind in ("pop", "move"):
            self.popper = entry.colour
        self._put(Save(self.game))
        for event in events_of(outcome, now):
            self._put(event)
        real_pegs = self.manners.settings.pegs == "real" and not quick
        self.copies = list(copies_of(outcome)) if real_pegs else []
        self.guard.hold_occasion(-inf)
        for scene in scenes_of(outcome, careful):
            if scene.kind == "win" or not quick:
                self.stage.add(scene, now)
            if scene.kind == "win" and careful:
                self.guard.hold_occasion(self.stage.free_at(now))
        waits = state.turn or state.shake or self.copies or entry.kind == "rolloff"
        pops_again = state.colour is entry.colour and not waits
        self.guard.set(now, 0 if pops_again else self.manners.pace.guard_seconds)

    def _conversation(self, now: float) -> Conversation | None:
        state, period = self.game.state, self.manners.pace.option_seconds
        if self.level or state.colour is None:
            return None
        if state.turn:
            dialogue = which_move(self.game.setup.rules, state.turn.legal_moves)
            return Conversation(dialogue, period, now)
        if state.shake:
            return Conversation(which_pop(state.colour, self._faces), period, now)
        return None

    def _await(self, now: float) -> None:
        state, rules, level = self.game.state, self.game.setup.rules, self.level
        self._turns += 1
        self._looks_until = inf
        self.thought = self._popping.released = None
        self.asking = self._conversation(now)
        if state.turn and (level or self.manners.settings.hints):
            self._put(Think(self.turn, level or "expert", rules, state.turn, self._popping.stands))
        self.carry_on(now)
