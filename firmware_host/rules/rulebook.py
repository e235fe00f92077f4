"""An edition together with its house rules."""

from collections.abc import Callable, Iterable, Sequence

from firmware_host.errors import InputError
from firmware_host.rules.board import (
    ALL_IN,
    COLOURS,
    HOME,
    PARTNER,
    START,
    Colour,
    Marks,
    marked_steps,
    on_track,
)
from firmware_host.rules.edition import Script
from firmware_host.rules.editions import edition_named
from firmware_host.rules.house import HOUSE_RULES, check_marks, warps
from firmware_host.rules.move import Move
from firmware_host.rules.pop import NUMBERS, R2, Pop
from firmware_host.rules.position import Position
from firmware_host.rules.steps import Steps
from firmware_host.rules.turn import Then, Turn, proceed
from firmware_host.text import either, one_of


class Rules:
    """The rules of one game, such as `Rules("r2d2", ["warp", "quick-start"])`."""

    def __init__(
        self, edition: str = "r2d2", house: Iterable[str] = (), marks: Marks | None = None
    ) -> None:
        self.edition = edition_named(edition)
        chosen = {one_of(name, HOUSE_RULES, "house rule") for name in house}
        self.house = tuple(name for name in HOUSE_RULES if name in chosen)
        self.marks = marks or Marks()
        self._in_force = self.edition.built_in | chosen
        guitars = self.edition.jumps(self.marks)
        check_marks(self.marks, self._in_force, bool(guitars))
        across = warps(self.marks) if "warp" in chosen else {}
        doubles = marked_steps(self.marks.double_trouble) if "double-trouble" in chosen else ()
        #: The special steps of the track, which are the same for every colour.
        self.marked = {
            **dict.fromkeys(guitars, "guitar"),
            **dict.fromkeys(across, "warp"),
            **dict.fromkeys(doubles, "double-trouble"),
        }
        #: What can come up beside the number.
        self.symbols = (R2,) if self.edition.r2d2 else tuple(filter(None, self.edition.symbol_die))
        self._steps = Steps(
            {**guitars, **across}, doubles, "loose-finish" in self._in_force, "red-one" in chosen
        )
        self._three_tries = "three-tries" in chosen
        self._scripts: dict[object, Script] = {}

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
        places = (HOME, HOME, HOME, START if "quick-start" in self._in_force else HOME)
        pegs = tuple(places if colour in seated else () for colour in COLOURS)
        return self.position(str(Position(pegs, seated[0], paired=paired)))

    def position(self, text: str) -> Position:
        """Read a position, and check that these rules allow it."""
        position = Position.parse(text)
        name = self.edition.name
        if position.paired and not self.edition.allows_paired:
            raise InputError(f"{name} cannot be played paired")
        if position.diamond is not None and "diamond" not in self.symbols:
            raise InputError(f"{name} has no Tiny Diamond: leave out diamond=")
        if position.tries and not self._three_tries:
            raise InputError("tries= needs the three-tries house rule")
        if self.is_over(position) and position.turn is not None:
            raise InputError("the game is over in this position: write turn=none")
        if position.turn is None and not self.is_over(position):
            raise InputError("turn=none, but the game is not over in this position")
        return position

    def pop(self, text: str) -> Pop:
        """Read a pop, and check that this edition has it."""
        pop = Pop.parse(text)
        if pop.symbol and pop.symbol not in self.symbols:
            forms = either([pop.number, *(Pop(pop.number, symbol) for symbol in self.symbols)])
            raise InputError(f"{self.edition.name} has no pop {pop}: use {forms}")
        return pop

    def chances(self, stands: float = 0.25) -> dict[Pop, float]:
        """How likely each pop is, if R2-D2 stands that often."""
        faces = self.edition.symbol_die or ("",)
        odds = {face: faces.count(face) / len(faces) for face in faces}
        if self.edition.r2d2:
            odds = {"": 1 - stands, R2: stands}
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
        elif self._three_tries and not any(map(on_track, position.pegs[colour])):
            then = "retry"
        return proceed(position, steps, then, self.is_over, None, pick)

    def _script(self, written: Pop | str | int) -> Script:
        pop = self.pop(str(written))
        if pop not in self._scripts:
            self._scripts[pop] = self.edition.script(self._steps, pop)
        return self._scripts[pop]

    def is_over(self, position: Position) -> bool:
        finished = position.finished
        if position.paired:
            return any(PARTNER[colour] in finished for colour in finished)
        if "first-wins" in self._in_force:
            return bool(finished)
        return len(finished) >= len(position.colours) - 1

    def ranking(self, position: Position, finished: Sequence[Colour] = ()) -> list[Colour]:
        """The colours, best first: in the order that they `finished`, then by how far they got."""

        def standing(colour: Colour) -> tuple[bool, int, int]:
            pegs = position.pegs
            lost = position.paired and not pegs[colour] == pegs[PARTNER[colour]] == ALL_IN
            order = finished.index(colour) if colour in finished else len(finished)
            return lost, order, -sum(pegs[colour])

        return sorted(position.colours, key=standing)

    def svg(self, position: Position, moves: Iterable[Move] = ()) -> str:
        """A picture of the position, with an arrow for each of `moves`."""
        from firmware_host.rules.picture import picture

        return picture(position, self.marked, self.marks.own_guitar, moves)
