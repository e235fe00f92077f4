import asyncio
from contextlib import closing
from random import Random

import pytest

from firmware_host.bots import bot
from firmware_host.daemon.runtime import Runtime
from firmware_host.rules import Rules


@pytest.mark.parametrize(("threads", "pauses"), [(True, 1), (False, 0)], ids=["real", "virtual"])
def test_a_thinking_expert_stands_aside_once_for_an_edge(monkeypatch, threads, pauses):
    slept, heard = [], []
    monkeypatch.setattr("time.sleep", slept.append)
    rules = Rules("r2d2")
    turn = rules.turn(rules.position("red=H,2,9,15 blue=H,3,12,20 turn=red"), "4+r2")
    with closing(asyncio.new_event_loop()) as loop:
        runtime = Runtime(loop, threads)
        expert = bot("expert", rules, Random(0), give_way=runtime.give_way)
        undisturbed = expert(turn)
        assert not slept
        runtime.urgently(lambda: heard.append("edge"))
        assert expert(turn) == undisturbed
        loop.run_until_complete(asyncio.sleep(0))
    assert (len(slept), heard) == (pauses, ["edge"])
