"""The history as plain data, for `popdome history` and the page."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from firmware_host.errors import InputError, MissingEdition
from firmware_host.game.export import FORMAT, export_game
from firmware_host.game.game import Game
from firmware_host.game.setup import Setup
from firmware_host.rules import Colour
from firmware_host.store.archive import opened
from firmware_host.store.fairness import fairness
from firmware_host.store.store import Store, Summary, Unread
from firmware_host.words.words import Words

Result = TypeVar("Result")


def history(
    state: Path | None, most: int, words: Words, before: int | None = None, played: bool = False
) -> dict[str, Any]:
    if state:
        with opened(state) as store:
            if store:
                found, latest = store.summaries(most + 1, before, played), store.latest_id()
                games = [{**_row(store, s, words), "current": s.id == latest} for s in found[:most]]
                listed = {"count": store.count(), "games": games, "more": len(found) > most}
                return {**listed, **fairness(store.tallies(), words.language)}
    return {"count": 0, "games": [], "more": False, **fairness({}, words.language)}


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


def _row(store: Store, summary: Summary, words: Words) -> dict[str, Any]:
    setup, ranking = summary.setup, summary.ranking
    colours = [str(colour) for colour in ranking or ()]
    row = {"id": summary.id, "pops": summary.pops, "ranking": colours or None}
    if isinstance(setup, Unread):
        edition, players = setup.field("edition"), setup.field("players").split(",")
        result = words.needs(edition)
        return {**row, "edition": edition, "players": players, "result": result, "needs": edition}
    places, winner = ranking or [], ranking[0] if ranking else None
    if not ranking and summary.played and len(setup.seats) > 2:  # somebody may be in already
        with suppress(MissingEdition):
            state = store.game(summary.id).state
            winner = state.winner(setup)
            places = [] if winner is None else list(setup.rules.placed(state.finished))
    names, seating = words.names(setup), words.seating
    return {
        **row,
        "edition": setup.rules.edition.name,
        "title": words.language.title(setup.rules.edition.title),
        "players": [str(seat) for seat in setup.seats],
        "result": words.result(setup, winner),
        "standings": [
            {
                "called": names.of(colour),
                "hue": seating.hue(colour),
                "place": place_of(setup, places, colour),
            }
            for colour in dict.fromkeys((*places, *setup.colours))
        ],
    }


def place_of(setup: Setup, places: Sequence[Colour], colour: Colour) -> int | None:
    """From 1. Partners share one, once the game is over."""
    if colour not in places or (setup.paired and len(places) < len(setup.seats)):
        return None
    return 1 + places.index(colour) // (2 if setup.paired else 1)
