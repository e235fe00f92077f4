"""The daemon: edges to the table, its outputs to the store, and only then to the show."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from firmware_host.bots import bot
from firmware_host.config.settings import Settings
from firmware_host.daemon.lights import Lights
from firmware_host.daemon.opening import Opening, Wishes
from firmware_host.daemon.pack import Pack
from firmware_host.daemon.part import Faults
from firmware_host.daemon.preferences import Preferences
from firmware_host.daemon.runtime import Alarm, Runtime, Worker
from firmware_host.daemon.saver import Saver
from firmware_host.daemon.sound import Sound
from firmware_host.daemon.wiring import Hardware, Wiring
from firmware_host.errors import InputError, PopdomeError, reason
from firmware_host.rules import Move, Pop
from firmware_host.store.archive import Archive, Saved
from firmware_host.store.asked import Asked, read_asked
from firmware_host.store.state import Lock
from firmware_host.table.battery import Charge
from firmware_host.table.commands import carry_out
from firmware_host.table.dice import Dice
from firmware_host.table.game import Game
from firmware_host.table.outputs import Cue, Event, Output, Rolled, Save, Think, View, event
from firmware_host.table.table import RECORDING, Table

if TYPE_CHECKING:
    from firmware_host.daemon.recorder import Recorder

_CLOSING_TIME = 0.7


class Crash(PopdomeError):
    """A bug in the table itself. Restarting from the saved game is safer than going on."""


class Plan(NamedTuple):
    """How one run of the daemon begins."""

    wishes: Wishes = Wishes()
    state: Path | None = None  # None stores nothing
    record: Path | None = None
    seed: int | None = None  # None rolls with the system's randomness
    dice: tuple[Pop, ...] = ()
    # Where a recording began:
    game: Game | None = None
    resumed: bool = False
    tallies: Mapping[str, int] | None = None
    recording: int = RECORDING  # its version: an old one is played as the table then did


class Daemon:
    #: What people see. It lags the table for as long as a save takes.
    view: View

    def __init__(
        self, settings: Settings, plan: Plan, hardware: Hardware, runtime: Runtime
    ) -> None:
        self.plan = plan
        self.hardware = hardware
        self.runtime = runtime
        self.charge: Charge | None = None
        #: Each is given every event.
        self.listeners: list[Callable[[Event], None]] = []
        #: Each is called when the view, the lights or the settings change.
        self.watchers: list[Callable[[], None]] = []
        self.faults = Faults(self.tell)
        self.disk = Worker(runtime, "disk")
        self.mind = Worker(runtime, "mind")
        self._configured = settings
        self._preferences = Preferences(plan.state)
        self.settings = self._preferences.over(settings)
        self.lights = Lights(self.settings, hardware.wire, runtime, self.faults, self._changed)
        self._wiring = Wiring(hardware, settings.pins, runtime, self.faults, self.catch_up)
        self._alarm = Alarm(runtime, self._step)
        self._seed = int.from_bytes(os.urandom(6)) if plan.seed is None else plan.seed
        self._bots_rng = Random(f"bots {self._seed}")
        self._held: list[Output] = []
        self._latest_event = 0.0
        self._closed = False
        self._lock: Lock | None = None
        self._asked_before: Asked | None = None
        self._saver: Saver | None = None
        self._sound: Sound | None = None
        self._pack: Pack | None = None
        self._recorder: Recorder | None = None

    @property
    def settled(self) -> bool:
        """Nothing is waiting for the disk."""
        return self._saver is None or self._saver.settled

    def open(self) -> None:
        """Start. Once this returns, a press is heard. Call `close` even if it raises."""
        plan, settings, runtime = self.plan, self.settings, self.runtime
        saved = self._load(plan.state) if plan.state else Saved()
        if plan.game:
            game, resumed = plan.game, plan.resumed
            template = plan.wishes.setup(settings)._replace(seats=game.setup.seats, position=None)
        else:
            game, resumed, template = self._opening(saved)
        rng = SystemRandom() if plan.seed is None else Random(f"dice {plan.seed}")
        self._dice = dice = Dice(rng, self._seed, plan.dice, plan.tallies or saved.tallies)
        levels = self._wiring.open()
        if plan.record:
            from firmware_host.daemon.recorder import Recorder

            self._recorder = Recorder(plan.record, settings, runtime, self.faults)
            self._recorder.begin(game, resumed, dice, self._seed)
        self.table = Table(settings, dice, game, resumed, plan.recording)
        self.table.template = template
        for wire, closed in levels.items():
            self.table.found(wire, closed)
            if self._recorder:
                self._recorder.found(wire, closed)
        self.view = self.table.view
        self.lights.show(self.view, runtime.now())
        # Events wait until the loop runs: by then the page, too, is ready for whoever reads them.
        self._held += [output for output in self.table.drain() if self._route(output)]
        runtime.soon(self.catch_up)
        if pin := settings.pins.buzzer:
            self._sound = Sound(pin, self._seed, runtime, self._wiring, self.tell)
            self._mute()
        if all(settings.pins.adc):
            simulated = self.hardware.factory == "mock"
            self._pack = Pack(settings, simulated, runtime, self._wiring, self.tell, self._charged)

    def close(self) -> None:
        """Save, darken and silence, within a second whatever hangs."""
        self._closed = True
        self._alarm.cancel()
        for part in (self.lights, self._wiring, self._saver, self._recorder):
            if part:
                part.close()
        by = self.runtime.now() + _CLOSING_TIME
        for worker in (self.disk, self.lights.worker, self._wiring.worker):
            worker.finish(by)
        if self._recorder:
            self._recorder.worker.finish(by)
        self.mind.finish(0)
        if self._lock:
            self._lock.close()

    def command(self, text: str) -> None:
        """Do what the page asks, as table/commands.py words it. Raises InputError if it cannot."""
        self.catch_up()
        carry_out(self.table, text)
        self._record("page", text)
        self.catch_up()

    def prefer(self, wishes: Mapping[str, object]) -> None:
        def saved(error: Exception | None) -> None:
            if error:
                self.tell("warning", message=f"The settings were not saved: {reason(error)}.")

        self._preferences.choose(wishes, self._configured)
        self.disk.submit(self._preferences.save, saved)
        self.configure(self._configured)

    def configure(self, settings: Settings) -> None:
        """Take new settings. Those that are read when a part is opened must not have changed."""
        with suppress(InputError):  # the command line's wishes do not go with the new config
            wanted = self.plan.wishes.setup(settings)
            if wanted != self.plan.wishes.setup(self._configured):
                self.table.template = wanted._replace(position=None)
        self._configured, self.settings = settings, self._preferences.over(settings)
        self.table.configure(self.settings)
        if self._pack:
            self._pack.settings = self.settings
        self._relight()
        self._mute()
        self.catch_up()

    def tell(self, kind: str, /, **fields: object) -> None:
        self._held.append(event(self.runtime.now(), kind, **fields))
        self.runtime.soon(self._release)

    def _load(self, state: Path) -> Saved:
        with suppress(OSError):  # the directory cannot be made; saving will say so
            self._lock = Lock(state)
        self._asked_before = read_asked(state)

        def warn(message: str) -> None:
            self.runtime.soon(lambda: self.tell("warning", message=message))

        archive = Archive(state, warn, [self.plan.wishes.setup(self.settings)])
        self._saver = Saver(archive, self.runtime, self.disk, self.faults, self.catch_up)
        return self._saver.load(self._found)

    def _opening(self, saved: Saved) -> Opening:
        opening = self.plan.wishes.opening(self.settings, saved.game, self._asked_before)
        if opening.resumed and self._saver and saved.game_id:
            self._saver.resumed(opening.game, saved.game_id)
        return opening

    def _found(self, saved: Saved) -> None:
        """The store has opened at last, and nobody has played meanwhile."""
        assert self.plan.state
        self._asked_before = read_asked(self.plan.state)
        game, resumed, self.table.template = self._opening(saved)
        self._dice.count_from(saved.tallies)
        self.table.begin(game, resumed)
        self.catch_up()

    def catch_up(self) -> None:
        """Take in the edges and the deadlines up to now."""
        self._step(self.runtime.now())

    def _step(self, now: float) -> None:
        if self._closed:
            return
        table, edges = self.table, self._wiring.edges
        try:
            for _ in range(len(edges)):
                wire, closed, at = edges.popleft()
                table.edge(wire, closed, round(at, 6))
                if self._recorder:
                    self._recorder.edge(wire, closed, table.now)
            table.advance(now)
            view, deadline = table.view, table.deadline
        except Exception as error:
            raise Crash(
                f"the table failed: {error!r}\nThe game is saved; start it again."
            ) from error
        self._held += [output for output in table.drain() if self._route(output)]
        if not self.settled:
            view = self.view._replace(touched=self.view.touched or view.touched)
        if view != self.view:
            self.view = view
            self.lights.show(view, now)
            self._mute()
            self._changed()
        self._alarm.set(deadline)
        if self._saver:
            self._saver.flush_new()
        self._release()

    def _route(self, output: Output) -> bool:
        """Act on an output, or return True if it is for people, and so must wait for the disk."""
        if isinstance(output, Think):
            self._think(output)
        elif isinstance(output, Rolled):
            self._record("dice", output.pop)
        elif isinstance(output, Save) and self._saver:
            self._saver.changed(output.game, self.plan.wishes.asked(self.settings))
        return isinstance(output, dict | Cue)

    def _release(self) -> None:
        while self._held and self.settled and not self._closed:
            output = self._held.pop(0)
            if isinstance(output, dict):
                self._publish(output)
            elif isinstance(output, Cue) and self._sound:
                self._sound.cue(output.name)

    def _publish(self, told: Event) -> None:
        # The table dates an event by its cause, which a late edge can put before the last one.
        told["t"] = self._latest_event = max(told["t"], self._latest_event)
        for listener in self.listeners:
            listener(told)

    def _think(self, task: Think) -> None:
        def done(move: Move | Exception) -> None:
            if isinstance(move, Exception):
                self.faults.failed("computer player", f"The computer cannot think: {reason(move)}.")
                move = task.turn.legal_moves[0]
            self.catch_up()
            self.table.thought(task.ticket, move)
            self.catch_up()

        def think() -> Move:
            give_way = self.runtime.give_way
            return bot(task.level, task.rules, self._bots_rng, task.stands, give_way)(task.turn)

        self.mind.submit(think, done)

    def _charged(self, volts: float, charge: Charge) -> None:
        self._record("reading", f"{volts:.4f}")
        before, self.charge = self.charge, charge
        if before is None or before.level != charge.level:
            self.tell("battery", **charge._asdict())
            self._relight()
            if self._sound and charge.level in ("low", "critical"):
                self._sound.cue("battery")
        if before != charge:
            self._changed()

    def _relight(self) -> None:
        level = self.charge.level if self.charge else "absent"
        self.lights.configure(self.settings, level, self.runtime.now())
        self._changed()

    def _mute(self) -> None:
        if self._sound:
            self._sound.mute(self.view.switch == "off" or not self.settings.sound)

    def _record(self, name: str, value: object) -> None:
        if self._recorder:
            self._recorder.note(self.table.now, name, value)

    def _changed(self) -> None:
        for watcher in self.watchers:
            watcher()
