"""The table as the API describes it."""

from typing import Any

from firmware_host.bots import LEVELS
from firmware_host.config.seats import MAX_NAME
from firmware_host.daemon.daemon import Daemon
from firmware_host.daemon.status import status_of
from firmware_host.rules import Move, Pop, Position
from firmware_host.rules.board import COLOURS, place_text, space_of
from firmware_host.rules.editions import EDITIONS
from firmware_host.rules.house import HOUSE_RULES
from firmware_host.rules.move import after
from firmware_host.show import layout
from firmware_host.show.frames import hex_colour, seen
from firmware_host.sim.hands import Hands
from firmware_host.table.outputs import View
from firmware_host.table.scenes import hops
from firmware_host.table.seating import Seating
from firmware_host.table.setup import Setup
from firmware_host.table.words import SYMBOLS, Words

Json = dict[str, Any]


def about() -> Json:
    """What never changes."""
    return {
        "points": layout.points(),
        "editions": [
            {
                "name": e.name,
                "title": e.title,
                "paired": e.allows_paired,
                "youngest": e.youngest_starts,
                "built_in": sorted(e.built_in),
                "symbols": list(dict.fromkeys(e.symbol_die)),
            }
            for e in EDITIONS.values()
        ],
        "house_rules": HOUSE_RULES,
        "levels": LEVELS,
        "symbols": SYMBOLS,
        "max_name": MAX_NAME,
    }


def describe_setup(setup: Setup, seating: Seating) -> Json:
    rules, words = setup.rules, Words(setup, seating)
    seats = {seat.colour: seat for seat in setup.seats}
    guitars = {space_of(seating.corner(c), rules.marks.own_guitar): str(c) for c in COLOURS}
    return {
        "edition": rules.edition.name,
        "rules": rules.house,
        "paired": setup.paired,
        "seats": [
            {
                "colour": str(colour),
                "hue": seating.hue(colour),
                "corner": seating.corner(colour),
                "playing": colour in seats,
                "level": seats[colour].level if colour in seats else None,
                "name": seats[colour].name if colour in seats else "",
                "called": words.name(colour) if colour in seats else "",
            }
            for colour in COLOURS
        ],
        "marks": [
            {"space": space, "kind": kind, "colour": guitars.get(space)}
            for space, kind in sorted(rules.marked.items())
        ],
    }


def describe_board(position: Position, pop: Pop | None) -> Json:
    return {
        "pegs": {str(c): list(map(place_text, position.pegs[c])) for c in position.colours},
        "diamond": None if position.diamond is None else str(position.diamond),
        "die": pop and pop._asdict(),
    }


def describe(daemon: Daemon, hands: Hands | None, turn: str) -> Json:
    view, settings, now = daemon.view, daemon.settings, daemon.runtime.now()
    state, seating = view.state, Seating(settings.board.corners)
    words = Words(view.setup, seating)
    choosing = state.turn.legal_moves if state.turn and view.phase == "choose" else ()
    over = state.colour is None
    ranking = view.setup.rules.ranking(state.position, state.finished) if over else state.finished
    option = view.choice and view.choice.question.options[view.choice.shown(now)]
    return {
        **status_of(daemon),
        **describe_setup(view.setup, seating),
        "turn": turn,
        "colour": None if over else str(state.colour),
        "board": describe_board(_on_show(view, now), view.pop),
        "moves": [_describe_move(move, words) for move in choosing],
        "option": option and option.label,
        "hint": view.hint and str(view.hint),
        "can_undo": view.can_undo,
        "touched": view.touched,
        "ranking": list(map(str, ranking)),
        "settings": {
            "brightness": settings.lights.brightness,
            "palette": settings.lights.palette,
            "sound": settings.sound,
            "hints": settings.hints,
        },
        "mock": hands and {"tilt": hands.tilt, "battery": hands.world.volts},
    }


def pixels(daemon: Daemon) -> list[str]:
    return list(map(hex_colour, seen(daemon.lights.frame, daemon.settings.lights)))


def _describe_move(move: Move, words: Words) -> Json:
    places = (move.origin, move.via, move.target) if move.moves_a_peg else ()
    return {
        "move": str(move),
        "label": words.option(move),
        "path": [place_text(place) for place in places if place is not None],
        "hug": bool(move.hugs),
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
