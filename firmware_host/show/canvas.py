"""One frame being painted, in the game's own terms."""

from collections.abc import Iterable, Mapping
from math import inf

from firmware_host.config.settings import PIXELS, Settings
from firmware_host.rules import Colour, Position, Rules
from firmware_host.rules.board import COLOURS, F4, HOME, space_of
from firmware_host.show import layout
from firmware_host.show.palette import MARKS, OFF, PALETTES, RGB, dim
from firmware_host.table.seating import Seating

FRAME = 1 / 30
_GLOW = 0.3


class Look:
    """What the settings say about each colour: its hue and its lights."""

    def __init__(self, settings: Settings) -> None:
        seating = Seating(settings.board.corners)
        self.hues = [PALETTES[settings.lights.palette][seating.hue(colour)] for colour in COLOURS]
        self.corners = [seating.corner(colour) for colour in COLOURS]
        # HOME is -1, and so the last of each list.
        places = [*range(F4 + 1), HOME]
        self.lights = [[layout.light_of(at, place) for place in places] for at in self.corners]


class Canvas:
    def __init__(self, look: Look, now: float) -> None:
        self.now = now
        self.hues = look.hues
        self.lights = [OFF] * PIXELS
        #: When this picture next changes. A still one lets the daemon sleep.
        self.changes_at = inf
        self._look = look

    def expires(self, at: float) -> None:
        if at < self.changes_at:
            self.changes_at = at

    def beat(self, since: float, period: float) -> int:
        """How many periods have passed; the picture changes with the next."""
        beats = max(0, int((self.now - since + 1e-6) // period))
        self.expires(since + (beats + 1) * period)
        return beats

    def glide(self, since: float, until: float) -> float:
        """From 0 to 1, for a picture that changes with every frame."""
        return min(1.0, self.beat(since, FRAME) * FRAME / (until - since))

    def place(self, colour: Colour, place: int, rgb: RGB, slot: int = 0) -> None:
        self.lights[self._look.lights[colour][place] + slot] = rgb

    def glow(self, colour: Colour, places: Iterable[int], rgb: RGB) -> None:
        """Light these places, except where something is lit already."""
        for place in places:
            light = self._look.lights[colour][place]
            if self.lights[light] == OFF:
                self.lights[light] = rgb

    def home(self, colour: Colour, rgb: RGB) -> None:
        for slot in range(4):
            self.place(colour, HOME, rgb, slot)

    def pegs(self, position: Position, level: float = 1, only: Iterable[Colour] = COLOURS) -> None:
        for colour in only:
            rgb = self.hues[colour] if level == 1 else dim(self.hues[colour], level)
            lights = self._look.lights[colour]
            for slot, place in enumerate(position.pegs[colour]):
                self.lights[lights[place] + (slot if place == HOME else 0)] = rgb

    def marks(self, rules: Rules) -> None:
        if rules.marked:
            own = rules.marks.own_guitar
            guitars: Mapping[int, RGB] = {space_of(c, own): self.hues[c] for c in COLOURS}
            for step, mark in rules.marked.items():
                self.glow(Colour.RED, [step], dim(MARKS.get(mark) or guitars[step], _GLOW))

    def corner(self, colour: Colour, rgb: RGB) -> None:
        self.lights[layout.CORNERS + self._look.corners[colour]] = rgb

    def pips(self, number: int, rgb: RGB) -> None:
        for pip in layout.FACES[number]:
            self.lights[layout.PIPS + pip] = rgb

    def symbol(self, rgb: RGB) -> None:
        self.lights[layout.SYMBOL] = rgb
