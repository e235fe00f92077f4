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
    return R2D2 if name.strip().lower() == "r2-d2" else known[one_of(name, known, "edition")]
