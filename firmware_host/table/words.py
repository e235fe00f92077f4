"""What happened, in sentences that a parent can read out."""

from collections.abc import Sequence

from firmware_host.rules import Colour, Move, Pop, Position
from firmware_host.rules.board import F1, PARTNER
from firmware_host.rules.obstacles import obstacle
from firmware_host.table.game import Game, State
from firmware_host.table.seating import Seating
from firmware_host.table.setup import Setup
from firmware_host.text import either

SYMBOLS = {
    "": "a blank",
    "r2": "R2-D2 standing",
    "delta": "Delta Dawn",
    "diamond": "Tiny Diamond",
    "hug": "Hug Time",
}


class Words:
    UNDONE = "The last choice is taken back."

    def __init__(self, setup: Setup, seating: Seating) -> None:
        self._setup = setup
        self._seating = seating

    def name(self, colour: Colour) -> str:
        return self._setup.seat(colour).name or self._seating.hue(colour).capitalize()

    def new_game(self) -> str:
        return f"A new game of {self._setup.rules.edition.title} Trouble."

    def option(self, move: Move) -> str:
        """A move that could be made: `move from 3 to 7`."""
        if move.hugs:
            other, step = move.hugs
            return f"swap the peg on {move.origin} with {self.name(other)}'s on {step}"
        if move.kind == "pass":
            return "no hug"
        if move.kind == "enter":
            return "bring a peg out" + self._captures(move, "send")
        route = f"move from {_place(move.origin)} to {_place(move.target)}"
        by = {"ride": " by guitar", "warp": " by warp"}.get(move.kind, "")
        return route + by + self._captures(move, "send")

    def popped(self, colour: Colour, pop: Pop) -> str:
        symbol = f" with {SYMBOLS[pop.symbol]}" if pop.symbol else ""
        return f"{self.name(colour)} popped {pop.number}{symbol}"

    def entry(self, before: State, game: Game, pop: Pop) -> str:
        """What came of a pop or a move, given the state before it."""
        state, colour = game.state, before.colour
        assert colour is not None
        if before.contenders:
            return f"{self.popped(colour, pop)}.{self._rolled_off(state)}"
        text = self._pop(before.position, pop, state)
        ranking = game.ranking
        if colour in state.finished and not (ranking and ranking[0] is colour):
            text += f" {self.name(colour)} has all four pegs in!"
        return f"{text} {self.result(ranking)}" if ranking else text

    def result(self, ranking: Sequence[Colour]) -> str:
        if self._setup.paired:
            pair = dict.fromkeys(map(self.name, (ranking[0], PARTNER[ranking[0]])))
            return f"{either(pair, 'and')} {'win' if len(pair) > 1 else 'wins'}!"
        return f"{self.name(ranking[0])} wins!"

    def _rolled_off(self, state: State) -> str:
        if state.rolled:
            return ""
        if state.contenders:
            return f" {either(map(self.name, state.contenders), 'and')} are tied."
        assert state.colour is not None
        return f" {self.name(state.colour)} starts."

    def _pop(self, position: Position, pop: Pop, state: State) -> str:
        colour = position.turn
        assert colour is not None
        own = [move for move in state.made if move.colour is colour]
        text = self.popped(colour, pop)
        if own:
            text += f" and {', then '.join(map(self._made, own))}"
        if not state.turn and all(move.kind == "diamond" for move in own):
            text += f" but cannot move: {obstacle(self._setup.rules, position, pop)}"
        others = [move for move in state.made if move.colour is not colour]
        return ". ".join([text, *(f"{self.name(m.colour)} {self._made(m)}" for m in others)]) + "."

    def _made(self, move: Move) -> str:
        if move.hugs:
            return f"swapped places with {self.name(move.hugs[0])}"
        did = {
            "enter": "brought a peg out",
            "ride": f"rode a guitar to {_place(move.target)}",
            "warp": f"warped to {move.target}",
            "diamond": "took him",
            "pass": "passed",
        }.get(move.kind, f"moved from {_place(move.origin)} to {_place(move.target)}")
        bonus = " (Double Trouble!)" if move.earns_pop else ""
        return did + bonus + self._captures(move, "sending")

    def _captures(self, move: Move, verb: str) -> str:
        names = dict.fromkeys(self.name(colour) for colour, _ in move.captures)
        joint = " and" if verb == "send" else ","
        return f"{joint} {verb} {either(names, 'and')} HOME" if names else ""


def _place(place: int) -> str:
    return f"FINISH {place - F1 + 1}" if place >= F1 else str(place or "START")
