"""How often each level beats the one below, two players, seats swapped; and its time to choose."""

import sys
import time
from random import Random

from firmware_host.bots import bot
from firmware_host.bots.match import Match, confidence_interval, play_out
from firmware_host.editions.shelf import BUILT_IN
from firmware_host.rules import Colour, Move, Rules, Turn

SEATS = (Colour.RED, Colour.BLUE)
STANDS = 0.25
SEED = 2026


def wins(rules: Rules, level: str, against: str, games: int) -> int:
    total = 0
    for ours, theirs in (SEATS, SEATS[::-1]):
        match = Match(rules, {ours: level, theirs: against}, False, STANDS, SEED + ours)
        total += sum(winner is ours for winner, _ in match.play(range(games // 2)))
    return total


def milliseconds_a_choice(rules: Rules, colours: tuple[Colour, ...]) -> float:
    rng, times = Random(SEED), []
    expert = bot("expert", rules, rng, STANDS)

    def timed(turn: Turn) -> Move:
        began = time.perf_counter()
        move = expert(turn)
        times.append(time.perf_counter() - began)
        return move

    while len(times) < 1000:
        list(play_out(rules, rules.opening(colours), dict.fromkeys(colours, timed), rng, STANDS))
    return 1000 * sum(times) / len(times)


def main(games: int, editions: list[str]) -> None:
    for edition in editions or BUILT_IN:
        rules = Rules(edition)
        for level, against in (("easy", "random"), ("normal", "random"), ("expert", "normal")):
            won = wins(rules, level, against, games)
            low, high = confidence_interval(won, games)
            print(f"{edition}: {level} v {against} {won / games:.1%} ({low:.1%} to {high:.1%})")
        two, four = (milliseconds_a_choice(rules, seats) for seats in (SEATS, tuple(Colour)))
        print(f"{edition}: expert {two:.1f} ms a choice, {four:.1f} ms with four", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
