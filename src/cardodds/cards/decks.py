"""The decks that trick-taking games use, each with its own order."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from cardodds import limits
from cardodds.cards.card import (
    BIG_JOKER,
    JESTER,
    JOKER,
    LITTLE_JOKER,
    PACK,
    SUITS,
    WIZARD,
    Card,
    bowers,
)
from cardodds.cards.notation import read_cards, read_suit
from cardodds.errors import ImpossibleError, one_of, within


@dataclass(frozen=True, kw_only=True)
class Deck:
    """The cards of one pack, and how they rank.

    >>> len(Deck(name="schnapsen", ranks="A 10 K Q J").cards())
    20
    """

    name: str = "custom"
    ranks: str = "A K Q J 10 9 8 7 6 5 4 3 2"  # highest first
    suits: str = SUITS  # letters or symbols
    copies: int = 1  # of each suited card
    top_trumps: str = ""  # trumps whatever their suit, highest first, like skat's jacks
    always_trumps: str = ""  # a suit, where the game never has another
    bowers: bool = False  # the jack of trumps, then the other of its colour, are top trumps
    jokers: int = 0  # the highest trumps of all, unless they are low
    low_jokers: bool = False  # they are the lowest trumps
    ranked_jokers: bool = False  # of two, the big one beats the little
    wizards: int = 0  # beat everything, and may be played to any lead
    jesters: int = 0  # lose to everything
    trump_any_time: bool = False  # even when able to follow suit

    def __post_init__(self) -> None:
        ranks, suits = read_cards(self.ranks, "ranks"), self.suit_numbers()
        if not ranks or len(set(ranks)) < len(ranks) or any(card in PACK for card in ranks):
            raise ImpossibleError("List the deck's ranks once each, without suits.", "ranks")
        if not suits or len(set(suits)) < len(suits):
            raise ImpossibleError("List the deck's suits once each, as in 'CDHS'.", "suits")
        within("copies", self.copies, 1, limits.DECKS)
        for extra in ("jokers", "wizards", "jesters"):
            within(extra, getattr(self, extra), 0, limits.JOKERS)
        if self.ranked_jokers and self.jokers > 2:
            raise ImpossibleError("This game has two jokers at most, a big and a little.", "jokers")
        tops = read_cards(self.top_trumps, "top_trumps")
        if len(set(tops) & set(self.cards())) < len(tops):
            raise ImpossibleError("Top trumps must be cards of the deck, once each.", "top_trumps")

    def suit_numbers(self) -> list[int]:
        return [read_suit(suit, "suits") for suit in re.findall(r"[^\s,]", self.suits)]

    def suit(self, suit: int) -> list[Card]:
        """The cards printed with this suit, highest first."""
        return [PACK[4 * card.rank + suit] for card in read_cards(self.ranks)]

    def cards(self) -> list[Card]:
        suited = [card for suit in self.suit_numbers() for card in self.suit(suit)]
        extras = self.joker_cards() + [WIZARD] * self.wizards + [JESTER] * self.jesters
        return suited * self.copies + extras

    def joker_cards(self) -> list[Card]:
        ranked = self.ranked_jokers and self.jokers == 2
        return [BIG_JOKER, LITTLE_JOKER] if ranked else [JOKER] * self.jokers

    def in_order(self, trump: int | None) -> list[Card]:
        """As a hand is held: wizards, trumps, the side suits from the top down, and jesters."""
        sides = [card for suit in (3, 2, 0, 1) for card in self.suit(suit)]  # colours alternate
        return list(dict.fromkeys([WIZARD, *self.trumps(trump), *sides, JESTER]))

    def trumps(self, trump: int | None) -> list[Card]:
        """Every trump, highest first, when this suit or none is named."""
        trumps, jokers = list(read_cards(self.top_trumps)), self.joker_cards()
        if trump is not None:
            trumps += [*(bowers(trump) if self.bowers else ()), *self.suit(trump)]
        trumps = trumps + jokers if self.low_jokers else jokers + trumps
        present = set(self.cards())
        return [card for card in dict.fromkeys(trumps) if card in present]


DECKS = {
    deck.name: deck
    for deck in (
        Deck(name="standard"),
        Deck(name="piquet", ranks="A K Q J 10 9 8 7"),
        Deck(name="euchre", ranks="A K Q J 10 9", bowers=True),
        Deck(name="pinochle", ranks="A 10 K Q J 9", copies=2),
        Deck(name="skat", ranks="A 10 K Q J 9 8 7", top_trumps="JC JS JH JD"),
        Deck(name="wizard", wizards=4, jesters=4),
    )
}

# Each game's deck, with the place that it gives any jokers and its rule for following suit.
GAME_DECKS = {
    "oh-hell": DECKS["standard"],
    "wizard": DECKS["wizard"],
    "spades": Deck(name="Spades", ranked_jokers=True, always_trumps="S"),
    "euchre": DECKS["euchre"],
    "pitch": Deck(name="Pitch", low_jokers=True, trump_any_time=True),
}


def read_game_name(name: str, games: Collection[str]) -> str:
    """In any letter case, and with `Oh Hell` as `oh-hell`."""
    return one_of("game", re.sub(r"^oh[\s_-]*hell!?$", "oh-hell", str(name).strip().lower()), games)
