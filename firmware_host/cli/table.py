"""`popdome run` and `popdome sim`."""

import asyncio
import sys
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from functools import partial

from firmware_host.cli.log import Log
from firmware_host.cli.options import settings_for, table_config, web_address, wishes
from firmware_host.config.settings import Settings
from firmware_host.daemon.daemon import Daemon, Part, Plan
from firmware_host.daemon.outlet import Outlet
from firmware_host.daemon.runtime import Runtime
from firmware_host.daemon.service import serve
from firmware_host.daemon.wiring import Hardware
from firmware_host.drivers.factories import open_header
from firmware_host.drivers.machine import chosen_factory, factory_name, pi_model
from firmware_host.errors import BrokenEdition
from firmware_host.parts import wanted_parts
from firmware_host.sim.hands import Hands
from firmware_host.sim.world import World, report_frames
from firmware_host.store.state import own_state


def run(options: Namespace) -> None:
    options.config = table_config(options)
    options.built = True
    settings = settings_for(options, options.config)
    plan = Plan(wishes(options), options.state or own_state(), options.record)
    with suppress(BrokenEdition):  # the daemon warns, and plays another
        plan.wishes.setup(settings)
    factory = factory_name(settings.pins)
    if factory == "mock":
        if not chosen_factory(settings.pins):
            _remark("this is not a Raspberry Pi, so it uses mock pins.")
        _live(options, settings, plan, World(settings))
        return
    wire = None
    if factory == "pigpio" and not pi_model():
        _remark("the strip can only be on the Pi itself; the page shows it.")
        wire = _nowhere
    _live(
        options,
        settings,
        plan,
        Hardware(factory, partial(open_header, factory, settings.pins), wire),
    )


def _remark(text: str) -> None:
    with closing(Outlet(sys.stderr.fileno(), "utf-8", str)) as outlet:
        outlet.write(f"popdome: {text}\n")


def _nowhere(_: bytes) -> None:
    """The data line of a strip that is not there."""


def sim(options: Namespace) -> None:
    settings = settings_for(options, options.config)
    plan = Plan(wishes(options), options.state, seed=options.seed)
    with suppress(BrokenEdition):  # the daemon warns, and plays another
        plan = plan._replace(dice=plan.wishes.dice(settings, options.dice))
        plan.wishes.setup(settings)
    can_be_played = _in_terminal() or options.json or web_address(options, settings.web).enabled
    if options.script is not None or options.demo or options.audio or not can_be_played:
        from firmware_host.cli.scripted import scripted

        scripted(options, settings, plan)
    else:
        plan = plan._replace(state=plan.state or own_state())
        _live(options, settings, plan, World(settings), _in_terminal() and not options.json)


def _in_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _live(
    options: Namespace,
    settings: Settings,
    plan: Plan,
    on: Hardware | World,
    in_terminal: bool = False,
) -> None:
    web = web_address(options, settings.web)
    with closing(asyncio.new_event_loop()) as loop, ExitStack() as stack:
        runtime = Runtime(loop)
        daemon = Daemon(settings, plan, on.hardware if isinstance(on, World) else on, runtime)
        hands = None
        parts: list[Part] = [wanted_parts]
        if isinstance(on, World):
            hands = Hands(on, runtime, settings.figure.stand_chance, plan.seed)
            if getattr(options, "frames", False):
                report_frames(on, daemon)
        if web.enabled:
            from firmware_host.web.server import serving

            parts.append(partial(serving, address=web, hands=hands, config=options.config))
        if hands and in_terminal:
            from firmware_host.sim.terminal import Terminal

            parts.append(Terminal(daemon, hands).showing)
        else:
            stack.enter_context(closing(Log(daemon, options.json, live=True)))
        serve(daemon, partial(settings_for, options, options.config), parts)
