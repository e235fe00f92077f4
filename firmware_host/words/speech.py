"""What the voice says of an event. It is terser than the text, since it has said the rest."""

from collections.abc import Container, Iterable, Iterator

from firmware_host.game.game import Outcome
from firmware_host.table import events
from firmware_host.table.question import Topic
from firmware_host.words import game, lessons
from firmware_host.words.notices import BATTERY
from firmware_host.words.words import Words

#: A sentence; and if it is a lesson, its template, by which it is remembered.
Line = tuple[str, str]
_AS_WRITTEN = (
    events.Undone,
    events.Resumed,
    events.NothingToUndo,
    events.NothingToBringBack,
    events.OptionLit,
    events.Called,
    events.ToCopy,
    events.SwitchedOff,
    events.Warned,
)


def lines_for(event: events.Event, words: Words, says: str, taught: Container[str]) -> list[Line]:
    def teach(templates: Iterable[str]) -> list[Line]:
        new = [template for template in templates if says == "lessons" and template not in taught]
        return [(words.language.say(template, name="", other=""), template) for template in new[:1]]

    def plain(sentences: Iterable[str]) -> list[Line]:
        return [(text, "") for text in sentences]

    written = words.sentences(event)
    match event:
        case events.Started():
            return plain(written) + teach(lessons.for_start(event.setup))
        case events.Popped(_, outcome) | events.RolledOff(_, outcome):
            return plain(written) + teach(lessons.for_pop(outcome))
        case events.Played(_, outcome):
            told = plain(_played(words, outcome, says == "little"))
            narrator = words.names(outcome.setup).narrator
            return told + ([] if outcome.ranking else teach(narrator.lessons(outcome)))
        case events.Asked(question=question):
            obvious = says == "little" and question.topic is Topic.MOVE
            return ([] if obvious else plain(written)) + teach(lessons.for_question(question))
        case events.Charged(_, charge) if charge.level in BATTERY:
            return plain([words.language.say(BATTERY[charge.level])])
    return plain(written) if isinstance(event, _AS_WRITTEN) else []


def _played(words: Words, outcome: Outcome, little: bool) -> Iterator[str]:
    """Without the pop and the moves that were made before the last choice."""
    names = words.names(outcome.setup)
    skipped = [text for move in outcome.before.made for text in names.narrator.made(names, move)]
    skipped = skipped if outcome.entry.kind == "move" else []
    if little:
        plain = (move for _, move in outcome.made if move.kind == "count")
        skipped += [next(names.narrator.made(names, move)) for move in plain]
    for text in [*game.outcome_of(names, outcome)][1:]:
        if text in skipped:
            skipped.remove(text)
        else:
            yield text
