"""Reading a file of records: which game, and which part of it, each line belongs to."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from cardodds import limits
from cardodds.cribbage.records.facts import Fact, read_facts
from cardodds.cribbage.records.game_draft import read_game
from cardodds.cribbage.records.lines import lines_of
from cardodds.cribbage.records.players import VERSUS
from cardodds.cribbage.records.record import Record
from cardodds.errors import LimitError, UnreadableError, quoted
from cardodds.probability.options import Progress

# What may stand above the line that starts a game, and still belong to it.
_HEADING = ("title", "words", "tag", "target", "variant", "round", "comment")
_CARDS = ("keep", "throw", "cut", "play", "crib", "show", "correction", "result")
_BEGUN = (*_CARDS, "deal", "score")


def open_records(file: str | PathLike[str], progress: Progress | None = None) -> list[Record]:
    """Every game in a file."""
    if not isinstance(file, str | PathLike):
        raise UnreadableError(f"{quoted(file)} is not a file's name.", "file")
    with Path(file).open("rb") as opened:
        return read_records(opened.read(limits.RECORD_BYTES + 1), progress)


def read_records(text: str | bytes, progress: Progress | None = None) -> list[Record]:
    r"""Every game in a text, or in the bytes of a file. A refusal gives the line and the cause.

    >>> read_records("111*-102\nNorth: 2-5-J-K (8-9)")[0].score
    (111, 102)
    """
    if not isinstance(text, str | bytes):
        raise UnreadableError(f"{quoted(text)} is not the text of a record.", "text")
    games = []
    for game in _games(read_facts(lines_of(text))):
        games.append(game)
        if len(games) > limits.RECORD_GAMES:
            raise LimitError(f"A file may hold {limits.RECORD_GAMES:,} games: split it.", "file")
    records: list[Record] = []
    for game in games:
        # Unless it has a version line of its own, a game goes on from the one before.
        afresh = not records or any(fact.kind == "version" for fact in game)
        records.append(read_game(game, None if afresh else records[-1]))
        if progress:
            progress(len(records), len(games))
    return records


def _games(facts: Iterator[Fact]) -> Iterator[list[Fact]]:
    game: list[Fact] = []
    kinds: set[str] = set()
    for fact in facts:
        rivals = fact.kind == "players" or (fact.kind == "words" and VERSUS.search(fact.value))
        # The players may be named as late as the first cards.
        ended_by = _BEGUN if fact.kind in ("version", "game") else _CARDS if rivals else ()
        if not kinds.isdisjoint(ended_by):
            end = _end_of(game, tags_stay=fact.kind == "version")
            yield game[:end]
            game, kinds = game[end:], set()
        game.append(fact)
        kinds.add(fact.kind)
    yield game


def _end_of(game: list[Fact], tags_stay: bool) -> int:
    """Where a game's own lines stop, and the heading of the next one starts."""
    end = len(game)
    while game[end - 1].kind in _HEADING:
        end -= 1
    staying = ("comment", "tag") if tags_stay else ("comment",)
    while end < len(game) and game[end].kind in staying:
        end += 1
    return end
