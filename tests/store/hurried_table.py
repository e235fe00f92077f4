"""The real daemon, threads and all, on a fast clock and with a child who never stops pressing."""

import asyncio
import random
import selectors
import sys
import time
from pathlib import Path

from firmware_host.cli.log import Log
from firmware_host.config.settings import Settings
from firmware_host.daemon import saver
from firmware_host.daemon.daemon import Daemon, Plan
from firmware_host.daemon.opening import Wishes
from firmware_host.daemon.runtime import Runtime
from firmware_host.daemon.service import serve
from firmware_host.sim.hands import Hands
from firmware_host.sim.world import World

SPEED = 100


class Selector(selectors.DefaultSelector):
    def select(self, timeout=None):
        return super().select(timeout and timeout / SPEED)


class Loop(asyncio.SelectorEventLoop):
    def time(self):
        return time.monotonic() * SPEED


def mash():
    hands.press(seconds=0.2)
    runtime.loop.call_later(random.uniform(0.5, 2), mash)


saver.PATIENCE *= SPEED
runtime, world = Runtime(Loop(Selector())), World(Settings())
hands = Hands(world, runtime, 0.4, None)
plan = Plan(Wishes("r2d2", "red,green:normal,blue"), Path(sys.argv[1]))
daemon = Daemon(Settings(), plan, world.hardware, runtime)
daemon.listeners.append(Log(as_json=True))
runtime.loop.call_soon(mash)
serve(daemon, Settings, [])
