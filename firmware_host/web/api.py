"""The JSON API. docs/api.md describes each route."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from aiohttp import web

from firmware_host.bots import LEVELS, bot
from firmware_host.config.seats import Seat, clean_name, parse_seats
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.runtime import Worker
from firmware_host.errors import InputError
from firmware_host.rules import Colour, Rules
from firmware_host.sim.hands import PRESS, Hands
from firmware_host.sim.script import input_value
from firmware_host.store.history import history, stored_game
from firmware_host.table.commands import new_game_command
from firmware_host.table.retell import retell
from firmware_host.table.seating import Seating
from firmware_host.table.setup import Setup
from firmware_host.text import one_of
from firmware_host.web.body import fields, read_body, required
from firmware_host.web.guard import Refusal
from firmware_host.web.state import Json, about, describe, describe_board, describe_setup

_HISTORY_ROWS = 50
_MOST_LOOKUPS = 8


class Api:
    """`hands` are there only on mock pins."""

    def __init__(self, daemon: Daemon, hands: Hands | None, config: Path | None) -> None:
        self._daemon = daemon
        self._hands = hands
        self._config = config
        # Tickets begin again at each start; a page left open must not answer the wrong one.
        self._run = os.urandom(4).hex()
        self._reader = Worker(daemon.runtime, "reader")
        self._lookups = 0

    def routes(self) -> list[web.RouteDef]:
        gets = (self.about, self.state, self.hint, self.history, self.doctor)
        posts = (self.press, self.move, self.die, self.undo, self.game, self.settings, self.mock)
        return [
            *(web.get(f"/api/{handler.__name__}", handler) for handler in gets),
            *(web.post(f"/api/{handler.__name__}", handler) for handler in posts),
            web.get("/api/history/{id:[1-9][0-9]{0,17}}", self.replay),
        ]

    def describe(self) -> Json:
        return describe(self._daemon, self._hands, self._turn(self._daemon.view.ticket))

    def close(self) -> None:
        self._reader.finish(0)

    async def about(self, _: web.Request) -> web.Response:
        return web.json_response(about())

    async def state(self, _: web.Request) -> web.Response:
        return web.json_response(self.describe())

    async def press(self, request: web.Request) -> web.Response:
        await read_body(request)
        if self._hands is None:
            return await self._command("tap")
        self._hands.press()
        await asyncio.sleep(2 * PRESS)
        return await self._once_saved()

    async def move(self, request: web.Request) -> web.Response:
        body = await read_body(request, turn=str, move=str)
        move = "".join(required(body, "move").split())
        return await self._command(f"move {move}", required(body, "turn"))

    async def die(self, request: web.Request) -> web.Response:
        body = await read_body(request, turn=str, pop=str)
        pop = self._daemon.view.setup.rules.pop(required(body, "pop"))
        return await self._command(f"die {pop}", required(body, "turn"))

    async def undo(self, request: web.Request) -> web.Response:
        return await self._command("undo", required(await read_body(request, turn=str), "turn"))

    async def game(self, request: web.Request) -> web.Response:
        body = await read_body(request, edition=str, seats=list, paired=bool, rules=list)
        house = [str(name) for name in body.get("rules", [])]
        rules = Rules(required(body, "edition"), house, self._daemon.settings.marks)
        seats = [_seat(seat) for seat in required(body, "seats")]
        paired, names = body.get("paired", False), {seat.colour: seat.name for seat in seats}
        seated = parse_seats(map(str, seats), paired)
        setup = Setup(
            rules, tuple(s._replace(name=names.get(s.colour, "")) for s in seated), paired
        )
        setup.opening()
        return await self._command(new_game_command(setup))

    async def settings(self, request: web.Request) -> web.Response:
        body = await read_body(request, brightness=float, palette=str, sound=bool, hints=bool)
        self._daemon.prefer(body)
        return await self._once_saved()

    async def mock(self, request: web.Request) -> web.Response:
        body = await read_body(request, tilt=str, switch=str, battery=float, next=bool)
        if (hands := self._hands) is None:
            raise Refusal(409, "this table has real pins")
        tilt = one_of(body.get("tilt", hands.tilt), ("shake", "standing", "fallen"), "tilt")
        levels = {
            key: input_value(key, str(body[key])) for key in ("switch", "battery") if key in body
        }
        hands.hold_r2d2(tilt)
        for name, value in levels.items():
            hands.world.set(name, value)
        if body.get("next"):
            hands.press("next")
        await asyncio.sleep(2 * PRESS)
        return await self._once_saved()

    async def hint(self, _: web.Request) -> web.Response:
        daemon, view = self._daemon, self._daemon.view
        if view.phase != "choose" or not (turn := view.state.turn):
            raise Refusal(409, "nobody is choosing a move")
        stands, give_way = daemon.settings.r2d2.stand_chance, daemon.runtime.give_way
        move = await self._look_up(
            lambda: bot("expert", view.setup.rules, Random(), stands, give_way)(turn)
        )
        return web.json_response({"turn": self._turn(view.ticket), "move": str(move)})

    async def history(self, _: web.Request) -> web.Response:
        look = partial(history, self._daemon.plan.state, _HISTORY_ROWS, self._seating)
        return web.json_response(await self._look_up(look))

    async def replay(self, request: web.Request) -> web.Response:
        def look() -> Json:
            game = stored_game(self._daemon.plan.state, int(request.match_info["id"]))
            steps = [
                {"text": text, "position": str(board), "board": describe_board(board, pop)}
                for text, board, pop in retell(game, self._seating)
            ]
            return {**describe_setup(game.setup, self._seating), "steps": steps}

        try:
            return web.json_response(await self._look_up(look))
        except InputError as error:
            raise Refusal(404, str(error)) from None

    async def doctor(self, _: web.Request) -> web.Response:
        def look() -> list[Json]:
            from firmware_host.doctor.findings import examine
            from firmware_host.doctor.system import System

            found = examine(System.at(Path("/")), self._config, self._daemon.plan.state)
            return [finding._asdict() for finding in found]

        return web.json_response({"findings": await self._look_up(look)})

    @property
    def _seating(self) -> Seating:
        return Seating(self._daemon.settings.board.corners)

    def _turn(self, ticket: int) -> str:
        return f"{self._run}-{ticket}"

    async def _command(self, text: str, turn: str | None = None) -> web.Response:
        self._daemon.catch_up()
        if turn not in (None, self._turn(self._daemon.table.ticket)):
            raise Refusal(409, "that turn has been played already")
        self._daemon.command(text)
        return await self._once_saved()

    async def _once_saved(self) -> web.Response:
        while not self._daemon.settled:
            await asyncio.sleep(0.01)
        return web.json_response(self.describe())

    async def _look_up(self, job: Callable[[], object]) -> Any:
        """Do slow work off the loop, and do not let it pile up."""
        if self._lookups >= _MOST_LOOKUPS:
            raise Refusal(429, "the table is busy looking things up")
        answer: asyncio.Future[object] = asyncio.get_running_loop().create_future()

        def done(result: object) -> None:
            self._lookups -= 1
            if not answer.done():
                answer.set_result(result)

        self._lookups += 1
        self._reader.submit(job, done)
        if isinstance(result := await answer, Exception):
            raise result
        return result


def _seat(value: object) -> Seat:
    seat = fields(value, "a seat", colour=str, level=str, name=str)
    level = one_of(seat["level"], LEVELS, "level") if seat.get("level") else None
    return Seat(Colour.parse(required(seat, "colour")), level, clean_name(seat.get("name", "")))
