"""Enters things in the game's journal, and tells of them: as events, as scenes and in words."""

from firmware_host.rules import Colour, Pop
from firmware_host.table.entry import Entry
from firmware_host.table.game import Game, Made, State
from firmware_host.table.outputs import Output, Save, event
from firmware_host.table.scenes import Scene, Stage, move_scenes
from firmware_host.table.seating import Seating
from firmware_host.table.words import Words


class Referee:
    def __init__(self, game: Game, seating: Seating, stage: Stage, out: list[Output]) -> None:
        self.game = game
        self.words = Words(game.setup, seating)
        self.pop = game.state.pop
        self.popper: Colour | None = None  # who played the latest pop
        self.happened = ""
        self._stage = stage
        self._out = out

    def begin(self, now: float, resumed: bool) -> None:
        setup, state = self.game.setup, self.game.state
        self._stage.clear()
        if resumed:
            self.happened = "The game is back. Put the pegs on the lit spaces."
            for colour in setup.colours:
                self._stage.add(Scene("resume", state.board, colour), now)
        else:
            self.happened = self.words.new_game()
            self._out.append(Save(self.game))
            self._stage.add(Scene("welcome", state.board), now)
        waiting = {"pop": str(state.pop)} if state.pop else {}
        self._tell(
            now,
            "start",
            edition=setup.rules.edition.name,
            position=str(state.position),
            resumed=resumed,
            **waiting,
            players=[str(seat) for seat in setup.seats],
            rules=list(setup.rules.house),
        )

    def enter(self, entry: Entry, now: float) -> None:
        before = self.game.state
        made = self.game.apply(entry)
        self._out.append(Save(self.game))
        if entry.kind == "undo":
            self._undone(now)
        elif entry.kind == "shake":
            assert entry.colour is not None
            self.pop, self.happened = None, f"{self.words.name(entry.colour)} popped the real die."
        else:
            self.pop = before.pop or Pop.parse(entry.value)
            self.happened = self.words.entry(before, self.game, self.pop)
            self._stage_scenes(before, made, now)
            self._tell_progress(before, entry, now)

    def _undone(self, now: float) -> None:
        state = self.game.state
        self.pop, self.happened = state.pop, self.words.UNDONE
        self._stage.clear()
        self._stage.add(Scene("undo", state.board, state.colour), now)
        self._tell(now, "undone", position=str(state.position), pop=state.pop and str(state.pop))

    def _stage_scenes(self, before: State, made: list[Made], now: float) -> None:
        state, colour = self.game.state, before.colour
        assert self.pop is not None
        scenes = []
        if not before.turn and self.pop.symbol in ("r2", "delta"):
            scenes.append(Scene(self.pop.symbol, before.board, colour))
        elif not before.turn and (made or not state.turn):
            scenes.append(Scene("die", before.board, colour))
        scenes += [scene for step in made for scene in move_scenes(step)]
        if not (before.contenders or state.turn or state.made):
            scenes.append(Scene("nomove", state.board, colour))
        if ranking := self.game.ranking:
            scenes.append(Scene("win", state.board, ranking[0]))
        elif state.finished != before.finished:
            scenes.append(Scene("place", state.board, colour))
        for scene in scenes:
            self._stage.add(scene, now)

    def _tell_progress(self, before: State, entry: Entry, now: float) -> None:
        state, colour = self.game.state, before.colour
        assert isinstance(colour, Colour)
        assert self.pop is not None
        if entry.kind == "rolloff":
            self._tell(now, "rolloff", colour=str(colour), number=self.pop.number)
            return
        self.popper = colour
        if entry.kind == "pop":
            fields = {"colour": str(colour), "pop": str(self.pop), "position": str(before.position)}
            self._out.append(event(now, "pop", **fields))
        if not state.turn:
            moves = [f"{move.colour} {move}" for move in state.made]
            self._tell(now, "played", position=str(state.position), moves=moves)
        if ranking := self.game.ranking:
            self._out.append(event(now, "over", ranking=[str(colour) for colour in ranking]))

    def _tell(self, now: float, name: str, **fields: object) -> None:
        self._out.append(event(now, name, **fields, text=self.happened))
