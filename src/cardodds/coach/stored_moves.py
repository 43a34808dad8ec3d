"""A game's moves as the database holds them. One is only ever added, even to take one back."""

import json
import random
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from cardodds.cards import PACK, Card, read_card
from cardodds.coach.store import row_of
from cardodds.coach.terms import as_json
from cardodds.cribbage.play.moves import Dealt
from cardodds.cribbage.play.rules import Rules, Scores

GO, CORRECT, UNDO = "go", "correct", "undo"  # beside the phases of a deal


class StoredMove(NamedTuple):
    """A card may lack its suit, and None is one that wasn't seen.

    | kind    | holds |
    |---------|-------|
    | deal    | each hand from the dealer's left, any card dealt to the crib, and the cut |
    | discard | the cards thrown |
    | cut     | the cut, if the deal left it unknown |
    | peg     | the card laid |
    | go      | nothing; it is stored only where that player's cards are unknown |
    | count   | the `points` claimed, the cards turned up, or both |
    | correct | the `scores` to which the pegs were put right |
    | undo    | nothing: it takes back the latest move that still stands |
    """

    kind: str
    cards: Dealt = ()
    points: int | None = None
    scores: Scores = ()

    @property
    def seen(self) -> tuple[Card, ...]:
        return tuple(filter(None, self.cards))


def deal_size(rules: Rules) -> int:
    return rules.players * rules.dealt + rules.from_the_pack + 1


def shuffled(seed: int, deal: int, rules: Rules) -> tuple[Card, ...]:
    return tuple(random.Random(f"{seed} deal {deal}").sample(PACK, deal_size(rules)))


def add_move(database: sqlite3.Connection, game: int, number: int, move: StoredMove) -> bool:
    """False if the game already has a move of that number."""
    cards = " ".join(str(card or "?") for card in move.cards)
    row = game, number, move.kind, cards, move.points, as_json(move.scores) if move.scores else None
    query = "INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    return database.execute(query, row).rowcount == 1


def add_moves(
    database: sqlite3.Connection, game: int, moves: Sequence[StoredMove], last: int, scores: Scores
) -> bool:
    """Those up to the number `last`, which leave these scores. False if another came first."""
    row_of(database, "games", game)
    numbered = enumerate(moves, last - len(moves) + 1)
    if not all(add_move(database, game, number, move) for number, move in numbered):
        return False
    database.execute("UPDATE games SET scores = ? WHERE id = ?", (as_json(scores), game))
    return True


def moves_of(database: sqlite3.Connection, game: int) -> list[StoredMove]:
    query = "SELECT kind, cards, points, scores FROM moves WHERE game = ? ORDER BY number"
    return [
        StoredMove(
            kind,
            tuple(None if word == "?" else read_card(word) for word in str(cards).split()),
            points,
            tuple(json.loads(scores or "[]")),
        )
        for kind, cards, points, scores in database.execute(query, (game,))
    ]


def standing(moves: list[StoredMove]) -> list[tuple[int, StoredMove]]:
    """Those that weren't taken back, each with its number."""
    kept: list[tuple[int, StoredMove]] = []
    for number, move in enumerate(moves, 1):
        if move.kind == UNDO:
            kept.pop()
        else:
            kept.append((number, move))
    return kept
