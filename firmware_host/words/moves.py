"""A move that could be made, named by what a person sees."""

from collections.abc import Iterator

from firmware_host.rules import Move, Position
from firmware_host.text import plural, sentence
from firmware_host.words.names import Names, Rank

_TAKE = {
    Rank.ONLY: sentence("Take the peg on the track."),
    Rank.FRONT: sentence("Take the front peg."),
    Rank.SECOND: sentence("Take the second peg."),
    Rank.THIRD: sentence("Take the third peg."),
    Rank.BACK: sentence("Take the back peg."),
}
_MOVE = {
    Rank.ONLY: plural("Move the peg {count} space.", "Move the peg {count} spaces."),
    Rank.FRONT: plural("Move the front peg {count} space.", "Move the front peg {count} spaces."),
    Rank.SECOND: plural(
        "Move the second peg {count} space.", "Move the second peg {count} spaces."
    ),
    Rank.THIRD: plural("Move the third peg {count} space.", "Move the third peg {count} spaces."),
    Rank.BACK: plural("Move the back peg {count} space.", "Move the back peg {count} spaces."),
}
_FINISH = {
    Rank.ONLY: sentence("Move the peg into FINISH."),
    Rank.FRONT: sentence("Move the front peg into FINISH."),
    Rank.SECOND: sentence("Move the second peg into FINISH."),
    Rank.THIRD: sentence("Move the third peg into FINISH."),
    Rank.BACK: sentence("Move the back peg into FINISH."),
}
_SWAP = {
    Rank.ONLY: sentence("Swap with {other}'s peg."),
    Rank.FRONT: sentence("Swap with {other}'s front peg."),
    Rank.SECOND: sentence("Swap with {other}'s second peg."),
    Rank.THIRD: sentence("Swap with {other}'s third peg."),
    Rank.BACK: sentence("Swap with {other}'s back peg."),
}
_FURTHER = (
    sentence("Move the peg on the first FINISH space further in."),
    sentence("Move the peg on the second FINISH space further in."),
    sentence("Move the peg on the third FINISH space further in."),
)


def peg(names: Names, position: Position, move: Move) -> str:
    """The peg that would make it."""
    return names.language.say(_TAKE[names.rank(position, move.colour, move.origin)])


def offered(names: Names, position: Position, move: Move) -> Iterator[str]:
    say, action = names.language.say, names.setup.rules.actions.get(move.kind)
    if move.swaps:
        yield say(_SWAP[names.rank(position, *move.swaps)], other=names.of(move.swaps[0]))
    elif move.kind == "enter":
        yield say("Bring a peg out.")
    elif move.moves_a_peg:
        yield _count(names, position, move)
    if action and action.offered:
        yield say(action.offered, name=names.of(move.colour), other="")
    for other in dict.fromkeys(colour for colour, _ in move.captures):
        yield say("It sends {other} HOME.", other=names.of(other))


def _count(names: Names, position: Position, move: Move) -> str:
    language, board = names.language, names.setup.rules.board
    if board.in_finish(move.origin):
        return language.say(_FURTHER[board.finish.index(move.origin)])
    rank = names.rank(position, move.colour, move.origin)
    reached = move.target if move.via is None else move.via
    if board.in_finish(reached):
        return language.say(_FINISH[rank])
    return language.count(*_MOVE[rank], reached - move.origin)
