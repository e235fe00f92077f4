"""`popdome sim` in virtual time: a script, or the demonstration game."""

import sys
from argparse import Namespace

from firmware_host.cli.log import Log
from firmware_host.config.load import parse_settings
from firmware_host.config.settings import Settings
from firmware_host.daemon.daemon import Plan
from firmware_host.daemon.recorder import MAX_SCRIPT_BYTES
from firmware_host.errors import ConfigError, InputError
from firmware_host.sim import screen
from firmware_host.sim.autoplay import play_script, play_whole_game
from firmware_host.sim.script import parse_script
from firmware_host.sim.terminal import colour_depth
from firmware_host.sim.virtual import Simulation
from firmware_host.sim.world import report_frames
from firmware_host.text import read_text


def scripted(options: Namespace, settings: Settings, plan: Plan) -> None:
    if options.script is None:
        _demonstrate(_simulation(options, settings, plan), with_board=not options.json)
        return
    source = "stdin" if options.script == "-" else options.script
    script = parse_script(read_text(options.script, MAX_SCRIPT_BYTES), source)
    if (recorded := script.values("config")) and not options.config:
        try:
            settings = parse_settings("\n".join(recorded), f"{source}, among its config lines")
        except ConfigError as error:
            raise InputError(str(error)) from None
    plan = plan._replace(
        seed=next(iter(script.values("seed")), None) if plan.seed is None else plan.seed,
        dice=(*plan.dice, *script.values("dice")),
        game=script.game,
        resumed=bool(script.values("resume")),
        tallies=script.tallies,
        recording=script.recording,
    )
    play_script(_simulation(options, settings, plan), script)


def _simulation(options: Namespace, settings: Settings, plan: Plan) -> Simulation:
    simulation = Simulation(settings, plan)
    Log(simulation.daemon, options.json)
    if options.frames:
        report_frames(simulation.world, simulation.daemon)
    return simulation


def _demonstrate(simulation: Simulation, with_board: bool) -> None:
    with simulation:
        play_whole_game(simulation)
        daemon = simulation.daemon
        if with_board:
            for row in screen.board(simulation.world.pixels, daemon.view, daemon.settings):
                print(screen.ansi(row, colour_depth() if sys.stdout.isatty() else 0))
            print(daemon.view.state.position)
