"""Driving a simulation from start to end: by a script, or by a player who just presses the dome."""

from random import Random

from firmware_host.config.load import parse_settings
from firmware_host.errors import InputError
from firmware_host.sim.hands import Hands
from firmware_host.sim.script import AFTERWARDS, INPUTS, Script
from firmware_host.sim.virtual import Simulation
from firmware_host.table.view import Phase


def play_script(simulation: Simulation, script: Script) -> None:
    world = simulation.world
    world.readings.extend(script.values("reading"))
    for name, value in script.values("found"):
        world.set(name, value)
    with simulation:
        for at, name, value in script.lines:
            if name in INPUTS or name in ("battery", "camera"):
                simulation.run_until(at)
                world.set(name, value)
            elif name == "set":
                simulation.run_until(at)
                source = f"the script's set line at {at:g} s"
                simulation.daemon.configure(
                    parse_settings(value, source, simulation.daemon.settings)
                )
            elif name == "page":
                simulation.run_until(at)
                try:
                    simulation.daemon.obey(value)
                except InputError as error:
                    raise InputError(f"the script's page line at {at:g} s: {error}") from None
        simulation.run_until((script.lines[-1].at if script.lines else 0) + AFTERWARDS)


def play_whole_game(simulation: Simulation) -> None:
    daemon, runtime = simulation.daemon, simulation.runtime
    seed = daemon.plan.seed
    hands = Hands(simulation.world, runtime, daemon.settings.figure.stand_chance, seed)
    rng = Random(seed)
    while True:
        view = daemon.view
        shown_by = max(view.scenes[-1].end if view.scenes else 0, view.counts_from - 0.8)
        simulation.run_until(
            max(shown_by, runtime.now()) + rng.uniform(0.8, 7 if view.cycle else 2)
        )
        if view.phase is Phase.OVER:
            return
        if daemon.view.phase not in (Phase.COMPUTER, Phase.OVER):
            hands.press()
            simulation.run_until(runtime.now() + 0.8)
