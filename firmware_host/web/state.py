"""The table as the API describes it."""

from firmware_host.config.schema import flattened
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.preferences import KEYS
from firmware_host.daemon.status import status_of
from firmware_host.released import HOLDER_KEY, SWAP_KEY
from firmware_host.rules import Move, Pop, Position, Rules
from firmware_host.rules.move import after
from firmware_host.sim.hands import Hands
from firmware_host.table.stage import hops
from firmware_host.table.view import Phase, View
from firmware_host.web.about import Json, describe_setup
from firmware_host.words.words import Words

place_text = Rules.board.place_text


def describe_board(position: Position, pop: Pop | None) -> Json:
    return {
        "pegs": {str(c): list(map(place_text, position.pegs[c])) for c in position.colours},
        HOLDER_KEY: None if position.holder is None else str(position.holder),
        "holder": None if position.holder is None else str(position.holder),
        "die": pop and pop._asdict(),
    }


def describe(daemon: Daemon, hands: Hands | None) -> Json:
    view, settings, now = daemon.view, daemon.settings, daemon.runtime.now()
    state, words = view.state, daemon.words
    choosing = state.turn.legal_moves if state.turn and view.phase is Phase.CHOOSE else ()
    over = state.colour is None
    ranking = view.setup.rules.ranking(state.position, state.finished) if over else state.finished
    values = dict(flattened(settings))
    option = view.cycle and view.cycle.option(now)
    return {
        **status_of(daemon),
        **describe_setup(view.setup, words),
        "turn": view.turn,
        "colour": None if over else str(state.colour),
        "board": describe_board(_on_show(view, now), view.pop),
        "moves": [_describe_move(move, view, words) for move in choosing],
        "option": option and words.option(view.setup, state, option),
        "hint": view.hint and str(view.hint),
        "can_undo": view.can_undo,
        "touched": view.touched,
        "ranking": list(map(str, ranking)),
        "settings": {name: values[key] for name, key in KEYS.items()},
        "mock": hands and {"tilt": hands.tilt, "battery": hands.world.volts},
    }


def _describe_move(move: Move, view: View, words: Words) -> Json:
    places = (move.origin, move.via, move.target) if move.moves_a_peg else ()
    return {
        "move": str(move),
        "label": words.move(view.setup, view.state, move),
        "path": [place_text(place) for place in places if place is not None],
        SWAP_KEY: bool(move.swaps),
        "swap": bool(move.swaps),
    }


def _on_show(view: View, now: float) -> Position:
    """The pegs as far as the scenes have got, so that the page's keep pace with the lights."""
    scene = next((scene for scene in view.scenes if scene.end > now), None)
    if scene is None:
        return view.state.board
    if scene.move is None or scene.kind == "capture":
        return scene.position
    move = scene.move._replace(captures=())
    if scene.kind == "hop":
        way = hops(move)
        gone = max(0, now - scene.start) / (scene.end - scene.start)
        move = move._replace(target=way[int(gone * len(way))])
    return after(scene.position, move)
