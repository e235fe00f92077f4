"""Making a game again from what is left of it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, product

from firmware_host.config.seats import Seat
from firmware_host.errors import InputError
from firmware_host.game.entry import Entry
from firmware_host.game.game import Game
from firmware_host.game.setup import Setup
from firmware_host.rules import Colour, Rules
from firmware_host.rules.house import HOUSE_RULES
from firmware_host.rules.registry import built_in
from firmware_host.store.store import read_setup

_MOST_HOUSE_RULES_GUESSED = 2
_read_setup = lru_cache(32)(read_setup)
_rules = lru_cache(128)(Rules)
_entry = lru_cache(4096)(Entry.parse)


class Rebuilder:
    def __init__(self, likely: list[Setup]) -> None:
        #: How many games had lost their setup, and were given one that fits their entries.
        self.guessed = 0
        self._likely = likely

    def game(self, setups: list[str], lines: list[list[str]]) -> Game | None:
        """As far as its entries make sense. Each of `lines` is the readings of one entry."""
        games = []
        for text in setups:
            with suppress(InputError):
                games.append(_replayed(_read_setup(text, "setup"), lines))
        best = max(games, key=lambda game: len(game.entries), default=None)
        if best is None and lines and (best := self._guess(lines)):
            self.guessed += 1
        if best and best.setup not in self._likely:
            self._likely = [best.setup, *self._likely[:15]]
        return best

    def _guess(self, lines: list[list[str]]) -> Game | None:
        """The rules under which every entry is legal; better still, under which the game ends."""
        colours: dict[Colour, None] = {}
        for readings in lines:
            with suppress(InputError):
                if (colour := _entry(readings[0]).colour) is not None:
                    colours[colour] = None
        fits = None
        for setup in (*self._likely, *_setups(list(colours))):
            with suppress(InputError):
                game = _replayed(setup, lines)
                if len(game.entries) == len(lines):
                    if game.ranking:
                        return game
                    fits = fits or game
        return fits


def _setups(colours: list[Colour]) -> Iterator[Setup]:
    """The plainest first."""
    seats = tuple(map(Seat, colours))
    for count in range(_MOST_HOUSE_RULES_GUESSED + 1):
        for edition, house in product(
            [e.name for e in built_in()], combinations(HOUSE_RULES, count)
        ):
            with suppress(InputError):
                yield from (
                    Setup(_rules(edition, house), seats, paired) for paired in (False, True)
                )


def _replayed(setup: Setup, lines: list[list[str]]) -> Game:
    game = Game(setup)
    for readings in lines:
        for line in readings:
            with suppress(InputError):
                game.apply(_entry(line))
                break
        else:
            break
    return game
