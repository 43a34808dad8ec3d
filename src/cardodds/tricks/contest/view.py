"""What a player written in Python can see."""

import shlex
from dataclasses import dataclass
from random import Random
from typing import Any

from cardodds.cards import SUIT_NAMES, WIZARD, Card
from cardodds.tricks.games import Game
from cardodds.tricks.model.deal import PLAYING, THROWING
from cardodds.tricks.model.rules import CARDS
from cardodds.tricks.model.table import Asked, Table, cards_in


@dataclass(frozen=True, slots=True)
class View:
    """One seat's knowledge at its turn. The answer is one of `legal`. Seats count from 1."""

    game: Game
    seat: int
    asked: Asked
    legal: tuple[str, ...] | tuple[Card, ...]
    hand: tuple[Card, ...]  # still held
    dealt: tuple[Card, ...]
    turned: Card | None
    trump: str | None  # None until it is settled, and with no trumps
    bids: tuple[str, ...]
    thrown: Card | None  # by you
    played: tuple[Card, ...]
    played_by: tuple[int, ...]
    trick: tuple[Card, ...]  # the present one so far
    taken: tuple[int, ...]  # tricks, from seat 1
    random: Random  # seeded from the run, so that a player who draws on it repeats

    @property
    def question(self) -> dict[str, Any]:
        """The keywords that put this position to `tricks.bid` or `tricks.card`."""
        given = {
            "hand": self.dealt,
            "game": self.game.name,
            "players": self.game.players,
            "seat": self.seat,
            "turned": self.turned and (self.turned,),
            "trump": self.trump if self.turned == WIZARD else None,
            "bids": ",".join(self.bids),
            "thrown": self.thrown and (self.thrown,),
            "played": self.played,
            "house": ",".join(self.game.house),
        }
        return {name: value for name, value in given.items() if value}

    def __str__(self) -> str:
        """The command that asks for advice here."""
        words = ["tricks", "bid" if self.asked in ("trump", "bid") else "card"]
        for name, value in self.question.items():
            text = " ".join(map(str, value)) if isinstance(value, tuple) else str(value)
            words += [text] if name == "hand" else [f"--{name}", text]
        return f"`{shlex.join(words)}`"


def view_of(table: Table, random: Random) -> View:
    deal, seat, plays = table.deal, table.turn, table.made_in(PLAYING)
    played = tuple(CARDS[play.move] for play in plays)
    thrown = [CARDS[card] for _, by, card in table.made_in(THROWING) if by == seat]
    return View(
        table.game,
        seat + 1,
        table.asked or "card",
        table.choices(),
        cards_in(deal.hands[seat]),
        cards_in(table.dealt[seat]),
        next(iter(cards_in(table.turned)), None),
        None if (trump := table.trump) is None else SUIT_NAMES[trump],
        table.bids(),
        next(iter(thrown), None),
        played,
        tuple(play.seat + 1 for play in plays),
        played[len(played) - deal.laid :],
        tuple(deal.taken[: table.game.players].tolist()),
        random,
    )
