"""A pytest plugin: a table on mock pins, in virtual time. docs/testing.md shows its use."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

__all__ = ["MockTable", "popdome"]

# Longer than a double hit, and than R2-D2 takes to settle.
_AFTER_A_PRESS = 0.45


class MockTable:
    """The real daemon, with a hand on its pins. Make one with the `popdome` fixture."""

    def __init__(
        self,
        edition: str | None = None,
        *,
        players: str | None = None,
        paired: bool = False,
        rules: Sequence[str] = (),
        position: str | None = None,
        dice: str = "",
        config: str | Path = "",
        state: Path | None = None,
        seed: int = 0,
    ) -> None:
        # pytest loads this plugin for every project in the environment, so it imports late.
        from firmware_host.config.load import load_settings, parse_settings
        from firmware_host.daemon.daemon import Plan
        from firmware_host.daemon.opening import Wishes
        from firmware_host.sim.virtual import Simulation

        settings = (
            load_settings(config) if isinstance(config, Path) else parse_settings(config, "config")
        )
        wishes = Wishes(edition, players, paired, tuple(rules), position)
        plan = Plan(wishes, state, seed=seed, dice=wishes.dice(settings, dice))
        self._simulation = simulation = Simulation(settings, plan)
        self._daemon, self._world = simulation.daemon, simulation.world
        self._events: list[dict[str, Any]] = []
        self._daemon.listeners.append(self._events.append)
        self._open = ExitStack()
        self._open.enter_context(simulation)

    def close(self) -> None:
        """Switch the table off."""
        self._open.close()

    @property
    def now(self) -> float:
        return self._simulation.runtime.now()

    @property
    def position(self) -> str:
        """The pegs as they stand, even between R2-D2's two steps."""
        return str(self._daemon.view.state.board)

    @property
    def option(self) -> str | None:
        """In words, the option that is lit now, if the table is asking something."""
        choice = self._daemon.view.choice
        return choice and choice.question.options[choice.shown(self.now)].label

    @property
    def pixels(self) -> list[tuple[int, int, int]]:
        """The strip as it was last sent, in strip order."""
        return list(self._world.pixels)

    def events(self, kind: str | None = None) -> list[dict[str, Any]]:
        """The events so far, as `--json` prints them; all, or those of one kind."""
        return [event for event in self._events if kind in (None, event["event"])]

    def pixel(self, light: int | str) -> str:
        """The colour of a light: a palette's hue, "white", "other" or "off".

        Name it by its number on the board, or like "red 5", "red F1", "red H" or "red corner".
        """
        from firmware_host.rules.board import Colour, parse_place
        from firmware_host.show import layout
        from firmware_host.show.frames import seen
        from firmware_host.show.palette import PALETTES, hue_name
        from firmware_host.table.seating import Seating

        settings = self._daemon.settings
        if isinstance(light, str):
            colour, _, place = light.partition(" ")
            corner = Seating(settings.board.corners).corner(Colour.parse(colour))
            is_lamp = place == "corner"
            light = (
                layout.CORNERS + corner if is_lamp else layout.light_of(corner, parse_place(place))
            )
        rgb = seen(self._world.pixels, settings.lights)[light]
        return hue_name(rgb, PALETTES[settings.lights.palette])

    def wait(self, seconds: float) -> None:
        self._simulation.run_until(self.now + max(0, seconds))

    def set(self, name: str, value: str | float) -> None:
        """Move one input, as a script's line does: `set("switch", "off")`."""
        from firmware_host.sim.script import input_value

        self._world.set(name, input_value(name, str(value)))
        self.wait(0)

    def press(self, button: str = "dome", *, hold: float = 0.1, r2d2: str = "fallen") -> None:
        """Press the dome, or "next", and wait until another press would count."""
        self.set(button, "down")
        self.wait(hold)
        self.set(button, "up")
        if button == "dome":
            self.set("tilt", "fallen")
            self.set("tilt", r2d2)
        self.wait(_AFTER_A_PRESS)

    def choose(self, words: str) -> None:
        """Wait until an option with these words is lit, and take it with the dome."""
        self.wait(max((scene.end for scene in self._daemon.view.scenes), default=0) - self.now)
        choice, seen = self._daemon.view.choice, []
        for _ in choice.question.options if choice else ():
            assert choice is not None
            changes = choice.next_change(self.now)
            if words in (self.option or ""):
                self.wait(
                    max(0, min(changes, self.now + choice.period) - choice.period * 0.6 - self.now)
                )
                self.press()
                return
            seen.append(self.option)
            self.wait(min(changes - self.now, choice.period))
        raise AssertionError(f"no option says {words!r}; the table offers {seen}")


@pytest.fixture
def popdome() -> Iterator[Callable[..., MockTable]]:
    """Call it to switch a table on. It takes `MockTable`'s arguments."""
    with ExitStack() as tables:

        def switch_on(*arguments: Any, **options: Any) -> MockTable:
            table = MockTable(*arguments, **options)
            tables.callback(table.close)
            return table

        yield switch_on
