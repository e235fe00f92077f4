"""Finding an edition by name: among those built in, and only then among the plug-ins."""

from functools import cache
from importlib import import_module
from typing import Any

from firmware_host.errors import BrokenEdition, InputError, MissingEdition
from firmware_host.rules.board import TROUBLE, Board
from firmware_host.rules.edition import Edition
from firmware_host.text import one_of


def edition_named(name: str) -> Edition:
    wanted = name.strip().lower().replace("_", "-")
    shelf = _shelf()
    if (wanted := shelf.ALIASES.get(wanted, wanted)) in shelf.BUILT_IN:
        return _built_in(wanted)
    known = [*shelf.BUILT_IN, *_plug_ins().names(), *shelf.ALIASES]
    try:
        wanted = one_of(name, known, "edition")
    except InputError as error:
        raise MissingEdition(name.strip().lower(), str(error)) from None
    edition: Edition = _plug_ins().load(wanted)
    return edition


def built_in() -> list[Edition]:
    """The plain game is first."""
    return [_built_in(name) for name in _shelf().BUILT_IN]


def board_named(name: str, *also: str) -> Board:
    """`also` are other names that an error should offer."""
    if name == TROUBLE.name:
        return TROUBLE
    boards = {edition.board.name: edition.board for edition in built_in()}
    return boards[one_of(name, [*boards, *also], "layout")]


def is_built_in(edition: Edition) -> bool:
    return edition.name in _shelf().BUILT_IN


def installed() -> tuple[list[Edition], list[BrokenEdition]]:
    """Every edition that works, and what is wrong with the rest. It reads the disk."""
    editions, broken = built_in(), []
    for name in _plug_ins().names():
        try:
            editions.append(_plug_ins().load(name))
        except BrokenEdition as error:
            broken.append(error)
    return editions, broken


# Editions are built on the rules, so the rules reach them as they would a stranger's: by name.
def _shelf() -> Any:
    return import_module("firmware_host.editions.shelf")


def _plug_ins() -> Any:
    return import_module("firmware_host.editions.plug_ins")


@cache
def _built_in(name: str) -> Edition:
    edition: Edition = import_module(f"firmware_host.editions.{name}").EDITION
    return edition
