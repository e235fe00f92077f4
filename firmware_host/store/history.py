"""The history as plain data, for `popdome history` and the page."""

from pathlib import Path
from typing import Any

from firmware_host.errors import InputError
from firmware_host.store.archive import opened
from firmware_host.store.fairness import fairness
from firmware_host.store.store import Summary
from firmware_host.table.game import Game
from firmware_host.table.seating import Seating
from firmware_host.table.words import Words


def history(state: Path | None, most: int, seating: Seating) -> dict[str, Any]:
    if state:
        with opened(state) as store:
            if store:
                games = [_row(summary, seating) for summary in store.summaries(most)]
                return {"count": store.count(), "games": games, **fairness(store.tallies())}
    return {"count": 0, "games": [], **fairness({})}


def stored_game(state: Path | None, game_id: int | None) -> Game:
    """That game, or with None the newest."""
    if state:
        with opened(state) as store:
            if store and (newest := store.summaries(1)):
                return store.game(game_id or newest[0].id)
    raise InputError("no game has been saved there yet")


def _row(summary: Summary, seating: Seating) -> dict[str, Any]:
    setup, ranking = summary.setup, summary.ranking
    return {
        "id": summary.id,
        "edition": setup.rules.edition.name,
        "players": [str(seat) for seat in setup.seats],
        "pops": summary.pops,
        "ranking": ranking and [str(colour) for colour in ranking],
        "result": Words(setup, seating).result(ranking) if ranking else "unfinished",
    }
