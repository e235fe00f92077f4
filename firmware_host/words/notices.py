"""What a person at the page should know about the table now, and what to do about it."""

from collections.abc import Iterable, Iterator

from firmware_host.config.settings import Lights
from firmware_host.table.events import Cause, Warned
from firmware_host.table.view import View
from firmware_host.text import sentence
from firmware_host.words.language import Language
from firmware_host.words.warnings import warning

_LASTS = 60.0
# These come at the start, before anybody has opened the page.
_LASTS_LONG = (Cause.DAMAGED, Cause.SETUPS_GUESSED, Cause.EDITION_MISSING, Cause.PLUG_IN_FAILED)
BATTERY = {
    "low": sentence("The battery is low. Have fresh cells ready."),
    "critical": sentence("The battery is flat. Fit fresh cells; the game is saved."),
}


def notices(
    language: Language,
    view: View,
    lights: Lights,
    battery: str,
    recent: Iterable[Warned],
    now: float,
) -> Iterator[str]:
    if battery in BATTERY:
        yield language.say(BATTERY[battery])
    if view.switch == "off":
        yield language.say(
            "The switch is at OFF, so the table is silent. Slide it to ON for sound."
        )
    for warned in recent:
        if warned.cause is Cause.STUCK_DOME:
            holds = view.touched and view.down_since <= warned.at
        elif warned.cause is Cause.OTHER_BOARD:
            holds = not lights.can_show(view.setup.rules.board, view.setup.rules.board)
        else:
            holds = now < warned.at + _LASTS * (10 if warned.cause in _LASTS_LONG else 1)
        if holds and warned.cause not in (Cause.POWERING_OFF, Cause.WOULD_POWER_OFF):
            yield warning(language, warned)
