"""A game in the form that kernels take: its parameters, and what beats what."""

from functools import cache, lru_cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import DECKS, JESTER, WIZARD, Card, Deck
from cardodds.layout import Int, Ints, blank
from cardodds.tricks.games import Game

# In the model a card is its place in this list, so that each wizard and jester has its own bit.
CARDS = (
    *(card for suit in range(4) for card in reversed(DECKS["standard"].suit(suit))),
    *[WIZARD] * 4,
    *[JESTER] * 4,
)
NO_TRUMPS = 4
NO_SUIT = 5  # of a wizard or a jester, and of a trick until a card sets its suit


@cache
def copies_of(*cards: Card) -> int:
    return sum(1 << place for place, card in enumerate(CARDS) if card in cards)


WIZARDS, JESTERS = copies_of(WIZARD), copies_of(JESTER)


class Rules:
    """`Game` explains the parameters. Each table is by trump suit first."""

    players: Int
    hand_size: Int
    partners: Int
    trump: Int
    calls_trumps: Int
    hook: Int
    stick_the_dealer: Int
    bonus: Int
    per_trick: Int
    per_missed_trick: Int
    per_trick_off: Int
    overtrick: Int
    nil: Int
    pack: Int
    suits: Annotated[Ints, 5, 6]  # the cards that follow each suit
    suit_of: Annotated[Ints, 5, len(CARDS)]
    beaters: Annotated[Ints, 5, len(CARDS)]  # the cards that take a trick from this one


@lru_cache(maxsize=256)
def rules_of(game: Game) -> Rules:
    rules = blank(Rules)
    for name in Rules.__annotations__.keys() & Game.__annotations__.keys():
        setattr(rules, name, getattr(game, name))
    rules.trump = NO_TRUMPS if game.trump is None else game.trump
    rules.pack = copies_of(*game.deck.cards())
    rules.suits, rules.suit_of, rules.beaters = _orders(game.deck)
    return rules


@cache
def _orders(deck: Deck) -> tuple[NDArray[np.int64], ...]:
    pack = copies_of(*deck.cards())
    suits = np.zeros((5, 6), np.int64)
    suit_of = np.full((5, len(CARDS)), NO_SUIT, np.int64)
    beaters = np.zeros((5, len(CARDS)), np.int64)
    for trump in range(5):
        trumps = deck.trumps(None if trump == NO_TRUMPS else trump)
        beaters[trump, CARDS.index(JESTER) :] = pack & ~JESTERS
        for suit in range(4):
            side = [card for card in deck.suit(suit) if card not in trumps]
            above = pack & WIZARDS | (0 if suit == trump else copies_of(*trumps))
            for place in map(CARDS.index, trumps if suit == trump else side):
                suits[trump, suit] |= 1 << place
                suit_of[trump, place], beaters[trump, place] = suit, above
                above |= 1 << place
    return suits, suit_of, beaters
