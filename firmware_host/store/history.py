"""The history as plain data, for `popdome history` and the page."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from firmware_host.errors import InputError, MissingEdition
from firmware_host.game.export import FORMAT, export_game
from firmware_host.game.game import Game
from firmware_host.store.archive import opened
from firmware_host.store.fairness import fairness
from firmware_host.store.store import Store, Summary, Unread
from firmware_host.words.words import Words

Result = TypeVar("Result")


def history(state: Path | None, most: int, words: Words) -> dict[str, Any]:
    if state:
        with opened(state) as store:
            if store:
                games = [_row(summary, words) for summary in store.summaries(most)]
                return {"count": store.count(), "games": games, **fairness(store.tallies())}
    return {"count": 0, "games": [], **fairness({})}


def stored_game(state: Path | None, game_id: int | None) -> Game:
    """That game, or with None the newest."""
    return _read(state, game_id, Store.game)


def exported(state: Path | None, game_id: int | None) -> str:
    try:
        return export_game(stored_game(state, game_id))
    except MissingEdition:
        heading, lines, _ = _read(state, game_id, Store.unread)
        return "\n".join((f"popdome game {FORMAT}", heading, "", *lines, ""))


def _read(state: Path | None, game_id: int | None, read: Callable[[Store, int], Result]) -> Result:
    if state:
        with opened(state) as store:
            if store and (newest := store.summaries(1)):
                return read(store, game_id or newest[0].id)
    raise InputError("no game has been saved there yet")


def _row(summary: Summary, words: Words) -> dict[str, Any]:
    setup, ranking = summary.setup, summary.ranking
    colours = [str(colour) for colour in ranking or ()]
    row = {"id": summary.id, "pops": summary.pops, "ranking": colours or None}
    if isinstance(setup, Unread):
        edition, players = setup.field("edition"), setup.field("players").split(",")
        result = words.needs(edition)
        return {**row, "edition": edition, "players": players, "result": result, "needs": edition}
    return {
        **row,
        "edition": setup.rules.edition.name,
        "players": [str(seat) for seat in setup.seats],
        "result": words.result(setup, ranking[0] if ranking else None),
    }
