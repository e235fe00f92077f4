"""An edition together with its house rules."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from firmware_host.errors import InputError
from firmware_host.released import DEFAULT_EDITION
from firmware_host.rules.board import HOME, START, TROUBLE
from firmware_host.rules.colour import COLOURS, PARTNER, Colour
from firmware_host.rules.edition import Bonus, Edition, Haven, Jump, Script
from firmware_host.rules.house import HOUSE_RULES
from firmware_host.rules.marks import Marks, check_marks
from firmware_host.rules.move import Move
from firmware_host.rules.pop import NUMBERS, Pop
from firmware_host.rules.position import NO_CHARM, Position
from firmware_host.rules.registry import edition_named
from firmware_host.rules.steps import Steps
from firmware_host.rules.turn import Then, Turn, proceed
from firmware_host.text import either, one_of


class Rules:
    """The rules of one game: an edition, by its name or itself, and some house rules by name."""

    board = TROUBLE
    #: Of one peg's moves. With the way back that makes 8; a peg with more is offered twice.
    most_options = 7

    def __new__(cls, edition: str | Edition = DEFAULT_EDITION, *_: Any, **__: Any) -> "Rules":
        """An edition on another board has a subclass."""
        named = edition_named(edition) if isinstance(edition, str) else edition
        return super().__new__(named.rules or cls)

    def __init__(
        self,
        edition: str | Edition = DEFAULT_EDITION,
        house: Iterable[str] = (),
        marks: Marks | None = None,
    ) -> None:
        self.edition = edition = edition_named(edition) if isinstance(edition, str) else edition
        chosen = {one_of(name, HOUSE_RULES, "house rule") for name in house}
        self.house = tuple(name for name in HOUSE_RULES if name in chosen)
        if self.house and not edition.allows_house_rules:
            raise InputError(f"{edition.name} has no house rules: leave out {self.house[0]}")
        self.board = edition.board
        self.marks = marks or Marks()
        check_marks(self.marks, TROUBLE)
        in_force = [HOUSE_RULES[name] for name in HOUSE_RULES if name in chosen | edition.built_in]
        #: What can come up beside the number, by name.
        self.symbols = edition.symbols
        #: The numbers that a house rule plays its own way.
        self.numbers = {rule.number.number: rule.number for rule in in_force if rule.number}
        #: The marked steps of the track, which are the same for every colour.
        self.marked: dict[int, Jump | Bonus | Haven] = {}
        #: Where each jump leads, and for some, whose it is. Steps are as red counts them.
        self.leads: dict[int, int] = {}
        self.owners: dict[int, Colour] = {}
        #: The kinds of move beyond entering and counting.
        self.actions = {action.kind: action for action in edition.actions}
        for marking in (*edition.jumps, *(rule.marking for rule in in_force if rule.marking)):
            self._mark(marking)
        self._begins_out = any(rule.begins_out for rule in in_force)
        self._retries = any(rule.tries > 1 for rule in in_force)
        self._ends_with_first = any(rule.ends_with_first for rule in in_force)
        jumps = {s: m for s, m in self.marked.items() if isinstance(m, Jump)}
        self._steps = Steps(
            self.board,
            {step: (jump.action.kind, self.leads[step]) for step, jump in jumps.items()},
            self.marked.keys() - jumps.keys(),
            any(rule.loose_finish for rule in in_force),
            self.numbers,
        )
        self._scripts: dict[object, Script] = {}

    def _mark(self, marking: Jump | Bonus) -> None:
        steps: Iterable[int]
        if isinstance(marking, Jump):
            steps = leads = marking.leads(self.marks)
            self.leads.update(leads)
            self.actions[marking.action.kind] = marking.action
            if marking.own_step:
                own = marking.own_step(self.marks)
                self.owners.update({self.board.space_of(c, own): c for c in COLOURS})
        else:
            steps = marking.steps(self.marks)
        for step in steps:
            if other := self.marked.get(step):
                name = f"the {other.name}s" if other in self.edition.jumps else other.name
                raise InputError(
                    f"{marking.name} and {name} mark the same spaces: move one of them"
                )
            self.marked[step] = marking

    def __repr__(self) -> str:
        return f"Rules({self.edition.name!r}, {list(self.house)}, {self.marks})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __reduce__(self) -> tuple[object, ...]:
        return Rules, (self.edition.name, self.house, self.marks)

    def opening(self, colours: Iterable[Colour | str] = COLOURS, paired: bool = False) -> Position:
        """The position before the first pop, with the first of `colours` to pop."""
        seated = [Colour.parse(str(colour)) for colour in colours]
        if len(set(seated)) < 2:
            raise InputError("a game needs at least two colours")
        places = (HOME,) * (self.board.pegs - 1) + (START if self._begins_out else HOME,)
        pegs = tuple(places if colour in seated else () for colour in COLOURS)
        self._check_pairing(paired)
        return self.position(str(Position(pegs, seated[0], paired=paired)))

    def position(self, text: str) -> Position:
        """Read a position, and check that these rules allow it."""
        position = self._parse(text)
        name = self.edition.name
        self._check_pairing(position.paired)
        if position.holder is not None and not self.edition.charm:
            raise InputError(f"{name} {NO_CHARM}")
        if position.tries and not self._retries:
            raise InputError("tries= needs the three-tries house rule")
        if self.is_over(position) and position.turn is not None:
            raise InputError("the game is over in this position: write turn=none")
        if position.turn is None and not self.is_over(position):
            raise InputError("turn=none, but the game is not over in this position")
        return position

    def _parse(self, text: str) -> Position:
        return Position.parse(text)

    def _check_pairing(self, paired: bool) -> None:
        if paired and not self.edition.allows_paired:
            raise InputError(f"{self.edition.name} cannot be played paired")

    def pop(self, text: str) -> Pop:
        """Read a pop, and check that this edition has it."""
        return self.check(Pop.parse(text))

    def check(self, pop: Pop) -> Pop:
        if pop.symbol and pop.symbol not in self.symbols:
            forms = either([pop.number, *(Pop(pop.number, symbol) for symbol in self.symbols)])
            raise InputError(f"{self.edition.name} has no pop {pop}: use {forms}")
        return pop

    def chances(self, stands: float = 0.25) -> dict[Pop, float]:
        """How likely each pop is, if the edition's figure stands that often."""
        faces = self.edition.faces or ("",)
        odds = {face: faces.count(face) / len(faces) for face in faces}
        if figure := self.edition.figure:
            odds = {"": 1 - stands, figure.symbol.name: stands}
        return {Pop(n, face): odds[face] / len(NUMBERS) for face in odds for n in NUMBERS}

    def turn(
        self, position: Position, pop: Pop | str | int, pick: Callable[[Turn], Move] | None = None
    ) -> Turn:
        """Begin to play a pop; or play all of it, if `pick` is there to make each choice."""
        steps, again = self._scripts.get(pop) or self._script(pop)
        colour = position.turn
        if colour is None:
            raise InputError("the game is over in this position, so nobody pops")
        then: Then = "next"
        if again:
            then = "again"
        elif self._retries and not any(map(self.board.on_track, position.pegs[colour])):
            then = "retry"
        return proceed(position, steps, then, self.is_over, pick)

    def at_first_step(self, pop: Pop, turn: Turn) -> bool:
        return len(turn.steps_left) + 1 == len(self._script(pop).steps)

    def _script(self, written: Pop | str | int) -> Script:
        pop = self.pop(str(written))
        if pop not in self._scripts:
            self._scripts[pop] = self.edition.script(self._steps, pop)
        return self._scripts[pop]

    def is_over(self, position: Position) -> bool:
        finished = position.finished
        if position.paired:
            return any(PARTNER[colour] in finished for colour in finished)
        if self._ends_with_first:
            return bool(finished)
        return len(finished) >= len(position.colours) - 1

    def asks_for_the_peg(self, moves: Sequence[Move]) -> bool:
        """Are these too many for one question?"""
        return any(move.swaps for move in moves)

    def placed(self, finished: Sequence[Colour]) -> Sequence[Colour]:
        """Who has first place, and the next ones, while the others play on."""
        return finished

    def ranking(self, position: Position, finished: Sequence[Colour] = ()) -> list[Colour]:
        """The colours, best first: in the order that they `finished`, then by how far they got."""

        def standing(colour: Colour) -> tuple[bool, int, int]:
            pegs = position.pegs
            lost = (
                position.paired and not pegs[colour] == pegs[PARTNER[colour]] == self.board.finish
            )
            order = finished.index(colour) if colour in finished else len(finished)
            return lost, order, -sum(pegs[colour])

        return sorted(position.colours, key=standing)

    def svg(self, position: Position, moves: Iterable[Move] = ()) -> str:
        """A picture of the position, with an arrow for each of `moves`."""
        from firmware_host.rules.picture import picture

        return picture(self, position, moves)
