"""The dome's menu. The die's pips count the options, so that each can be told apart by number."""

from firmware_host.bots import LEVELS
from firmware_host.config.seats import Seat
from firmware_host.errors import InputError
from firmware_host.rules import Colour, Rules
from firmware_host.rules.board import COLOURS
from firmware_host.rules.editions import EDITIONS
from firmware_host.table.choice import Dialogue, Option, Question
from firmware_host.table.seating import Seating
from firmware_host.table.setup import Setup

TIMEOUT = 15.0


def menu(template: Setup, seating: Seating) -> Dialogue[str | Setup]:
    """Returns "resume", "undo" or a new setup with the template's house rules and names."""
    wish: str = yield _numbered(
        "Menu: choose what to do.",
        Option("resume", "resume", "resume"),
        Option("undo", "undo", "undo"),
        Option("new", "new game", "new"),
    )
    if wish != "new":
        return wish
    rules: Rules = yield _numbered(
        "Choose the edition.",
        *(
            Option("edition", edition.title, _rules(name, template.rules))
            for name, edition in EDITIONS.items()
        ),
    )
    names = {seat.colour: seat.name for seat in template.seats if seat.level is None}
    seats: list[Seat] = []
    for colour in COLOURS:
        needed = len(seats) + len(COLOURS[colour + 1 :]) < 2
        seat = yield _seat_question(Seat(colour, None, names.get(colour, "")), needed, seating)
        seats += [seat] if seat else []
    paired = False
    if len(seats) == len(COLOURS) and rules.edition.allows_paired:
        paired = yield _numbered(
            "Choose the sides.",
            Option("sides", "each colour for itself", False),
            Option("sides", "two players with two colours each", True),
        )
    if rules.edition.youngest_starts:
        youngest: Colour = yield _numbered(
            "Who is youngest?",
            *(Option("seat", seating.hue(s.colour), s.colour, colour=s.colour) for s in seats),
        )
        seats.sort(key=lambda seat: seat.colour is not youngest)
    return Setup(rules, tuple(seats), paired)


def _numbered(prompt: str, *options: Option) -> Question:
    return Question(prompt, tuple(o._replace(pips=n) for n, o in enumerate(options, 1)))


def _seat_question(person: Seat, needed: bool, seating: Seating) -> Question:
    colour = person.colour
    options = [Option("seat", "a person", person, colour=colour)]
    for pips, level in enumerate(LEVELS, 1):
        label = f"the computer ({level})"
        options.append(Option("computer", label, Seat(colour, level), colour=colour, pips=pips))
    if not needed:
        options.append(Option("nobody", "nobody", colour=colour))
    return Question(f"Who sits at {seating.hue(colour)}?", tuple(options))


def _rules(edition: str, like: Rules) -> Rules:
    try:
        return Rules(edition, like.house, like.marks)
    except InputError:  # this edition has a guitar on a space that a house rule marks
        unmarked = [name for name in like.house if name not in like.marked.values()]
        return Rules(edition, unmarked, like.marks)
