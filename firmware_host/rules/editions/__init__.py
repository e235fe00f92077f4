"""The editions by name. A new one is a file beside these and an entry here."""

from firmware_host.rules.edition import Edition
from firmware_host.rules.editions.classic import CLASSIC
from firmware_host.rules.editions.r2d2 import R2D2
from firmware_host.rules.editions.trolls import TROLLS
from firmware_host.text import one_of

EDITIONS = {edition.name: edition for edition in (CLASSIC, R2D2, TROLLS)}
_ALIASES = {alias: edition for edition in EDITIONS.values() for alias in edition.aliases}


def edition_named(name: str) -> Edition:
    known = EDITIONS | _ALIASES
    return known[one_of(name.lower().replace("r2-d2", "r2d2"), known, "edition")]
