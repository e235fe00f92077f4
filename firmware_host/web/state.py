"""The table as the API describes it."""

from firmware_host.config.schema import flattened
from firmware_host.config.settings import Pace
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.preferences import KEYS
from firmware_host.daemon.status import status_of
from firmware_host.released import HOLDER_KEY, SWAP_KEY
from firmware_host.rules import Move, Pop, Position, Rules
from firmware_host.rules.move import after
from firmware_host.sim.hands import Hands
from firmware_host.store.history import place_of
from firmware_host.table.question import Cycle, Option, Sign
from firmware_host.table.stage import hops
from firmware_host.table.view import Phase, View
from firmware_host.web.about import Json, describe_setup
from firmware_host.words.notices import notices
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
    winner, recent = state.winner(view.setup), daemon.faults.recent.values()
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
        "question": view.cycle and _describe_question(view, view.cycle, words, now),
        "copy": view.copy and [[str(c), *map(place_text, way)] for c, *way in view.copy.ways],
        "language": words.language.code,
        "lessons_wanted": getattr(daemon.parts.get("camera"), "wanting", None),
        "game": view.turn.partition("-")[0],
        "first": str(view.setup.seats[0].colour),
        "at_stake": view.at_stake,
        "winner": None if winner is None else words.result(view.setup, winner),
        "places": {str(c): place_of(view.setup, ranking, c) for c in view.setup.colours},
        "celebrating": any(scene.kind == "win" and scene.end > now for scene in view.scenes),
        "notices": list(notices(words.language, view, daemon.shown.battery, recent, now)),
        "colours": {
            hue: f"#{rgb.lstrip('#')}" for hue, rgb in settings.colours._asdict().items() if rgb
        },
        "own_timings": any(getattr(settings.timing, name) is not None for name in Pace._fields),
        "ranking": list(map(str, ranking)),
        "settings": {name: values[key] for name, key in KEYS.items()},
        "mock": hands and {"tilt": hands.tilt, "battery": hands.world.volts},
    }


def _describe_question(view: View, cycle: Cycle, words: Words, now: float) -> Json:
    def option(each: Option) -> Json:
        move = each.moves[0] if each.moves else None
        return {
            "text": words.option(view.setup, view.state, each),
            "sign": each.sign.name.lower(),
            "pips": each.pips,
            "value": each.value if isinstance(each.value, str | int) else None,
            "moves": list(map(str, each.moves)),
            "path": _path(move)[: None if each.sign is Sign.MOVE else 1] if move else [],
            "swap": bool(move and move.swaps),
        }

    return {
        "topic": cycle.question.topic.name.lower(),
        "options": list(map(option, cycle.question.options)),
        "lit": cycle.shown(now),
        "pinned": cycle.pinned is not None,
    }


def _path(move: Move) -> list[str]:
    places = (move.origin, move.via, move.target) if move.moves_a_peg else ()
    return [place_text(place) for place in places if place is not None]


def _describe_move(move: Move, view: View, words: Words) -> Json:
    return {
        "move": str(move),
        "label": words.move(view.setup, view.state, move),
        "path": _path(move),
        SWAP_KEY: bool(move.swaps),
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
