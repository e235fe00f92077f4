"""The dome's menu. The die's pips count the options, so that each can be told apart by number."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from firmware_host.bots import LEVELS
from firmware_host.config.seats import Seat
from firmware_host.config.settings import Lights
from firmware_host.errors import InputError
from firmware_host.game.game import Game
from firmware_host.game.setup import Setup
from firmware_host.rules import Colour, Rules
from firmware_host.rules.colour import COLOURS
from firmware_host.rules.edition import Edition
from firmware_host.rules.house import HOUSE_RULES
from firmware_host.rules.pop import NUMBERS
from firmware_host.rules.registry import built_in
from firmware_host.table.question import Dialogue, Option, Question, Sign, Topic

TIMEOUT = 15.0


class Prospects(Protocol):
    """What the menu needs to know of the table, as it is when the answer is given."""

    template: Setup  # a new game takes its house rules and names
    editions: Sequence[Edition]
    game: Game
    replaced: Game | None


def menu(table: Prospects, lights: Lights, careful: bool) -> Dialogue[Sign | Setup | Game]:
    """Returns a setup to begin, a game to bring back, or the sign that was taken."""
    signs = (Sign.RESUME, Sign.UNDO, Sign.NEW, Sign.AGAIN, Sign.BRING_BACK, Sign.OFF)
    options = (Option(sign, sign) for sign in (signs if careful else signs[:3]))
    wish: Sign | Setup | Game = yield _numbered(Topic.MENU, *options)
    game = table.game
    if wish is Sign.NEW:
        editions = (table.editions if careful else ()) or built_in()
        shown = [each for each in editions if lights.can_show(each.board, game.setup.rules.board)]
        wish = yield from _new_game(table.template, shown)
    elif wish is Sign.AGAIN:
        wish = game.setup._replace(position=None)
    elif wish is Sign.BRING_BACK:
        wish = table.replaced or wish
    ends = isinstance(wish, Setup) or (isinstance(wish, Game) and game.played_by_hand)
    if wish is Sign.OFF or (careful and ends and not game.ranking):
        topic = Topic.SWITCH_OFF if wish is Sign.OFF else Topic.END_THE_GAME
        yield Question(topic, (Option(Sign.HOLD),))
    return wish


def _new_game(template: Setup, editions: Sequence[Edition]) -> Dialogue[Setup]:
    playable = filter(None, (_rules(edition, template.rules) for edition in editions))
    rules: Rules = yield _numbered(Topic.EDITION, *(Option(Sign.EDITION, r) for r in playable))
    names = {seat.colour: seat.name for seat in template.seats if seat.level is None}
    seats: list[Seat] = []
    for colour in COLOURS:
        needed = len(seats) + len(COLOURS[colour + 1 :]) < 2
        seat = yield _seat_question(Seat(colour, None, names.get(colour, "")), needed)
        seats += [seat] if seat else []
    paired = False
    if len(seats) == len(COLOURS) and rules.edition.allows_paired:
        paired = yield _numbered(Topic.SIDES, Option(Sign.SIDES, False), Option(Sign.SIDES, True))
    if rules.edition.youngest_starts:
        youngest: Colour = yield _numbered(
            Topic.YOUNGEST, *(Option(Sign.YOUNGEST, s.colour, colour=s.colour) for s in seats)
        )
        seats.sort(key=lambda seat: seat.colour is not youngest)
    return Setup(rules, tuple(seats), paired)


def _numbered(topic: Topic, *options: Option) -> Question:
    """Past six, the pips begin again."""
    numbered = (o._replace(pips=NUMBERS[n % len(NUMBERS)]) for n, o in enumerate(options))
    return Question(topic, tuple(numbered))


def _seat_question(person: Seat, needed: bool) -> Question:
    colour = person.colour
    options = [Option(Sign.PERSON, person, colour=colour)]
    for pips, level in enumerate(LEVELS, 1):
        options.append(Option(Sign.COMPUTER, Seat(colour, level), colour=colour, pips=pips))
    if not needed:
        options.append(Option(Sign.NOBODY, colour=colour))
    return Question(Topic.SEAT, tuple(options), colour)


def _rules(edition: Edition, like: Rules) -> Rules | None:
    """The house rules that mark spaces are left out if the edition needs those spaces."""
    unmarked = [name for name in like.house if not HOUSE_RULES[name].marking]
    for house in (like.house, unmarked, ()):
        with suppress(InputError):
            return Rules(edition, house, like.marks)
    return None
