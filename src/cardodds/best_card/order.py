"""What beats what, once the deck and trumps are settled."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from cardodds import limits
from cardodds.cards import (
    BIG_JOKER,
    DECKS,
    GAME_DECKS,
    JESTER,
    JOKER,
    KING,
    LITTLE_JOKER,
    PACK,
    RANKS_ALONE,
    SUIT_NAMES,
    WIZARD,
    Card,
    Cards,
    Deck,
    read_cards,
    read_game_name,
    read_suit,
    read_trump,
)
from cardodds.errors import AmbiguousError, ImpossibleError, LimitError, one_of, within
from cardodds.results import plural

# What another card is to yours. The first two beat it, but a ruff needs a void in your suit.
HIGHER, RUFF, FOLLOWS, OTHER = ROLES = range(4)


class Order:
    """Every card in play, and its place."""

    def __init__(self, deck: Deck, decks: int, jokers: int, trump: int | None) -> None:
        self.deck, self.decks, self.jokers, self.trump = deck, decks, jokers, trump
        added = replace(deck, jokers=jokers).joker_cards()
        self.copies = Counter(deck.cards() * decks + added)
        self.size = self.copies.total()
        if self.size > limits.BEST_CARD_DECK:
            raise LimitError(
                f"At most {limits.BEST_CARD_DECK} cards can be in play, not {self.size:,}.", "decks"
            )
        if trump is not None and trump not in deck.suit_numbers():
            raise ImpossibleError(f"This deck has no {SUIT_NAMES[trump]}.", "trump")
        self.trumps = (replace(deck, jokers=jokers) if jokers else deck).trumps(trump)
        self.side_suits = {
            suit: [card for card in deck.suit(suit) if card not in self.trumps]
            for suit in sorted(deck.suit_numbers(), reverse=True)
            if suit != trump
        }
        self.bowers = trump if deck.bowers else None  # the suit that has them
        self._roles: dict[Card, tuple[dict[Card, int], tuple[int, ...]]] = {}

    @property
    def has_trumps(self) -> bool:
        """A stray joker doesn't make it a game of trumps."""
        return self.trump is not None or bool(self.deck.top_trumps)

    def ladder(self, card: Card | None = None) -> list[Card]:
        """From the highest card down through this card's side suit, or else the longest."""
        suits = self.side_suits.values()
        own = [suit for suit in suits if card in suit] or suits
        rungs = [WIZARD, *self.trumps, *max(own, key=len, default=[]), JESTER]
        return [rung for rung in rungs if rung in self.copies]

    def top_cards(self, count: int) -> list[Card]:
        """The top of the ladder, without suits where they make no difference."""
        top = self.ladder()[:count]
        return list(map(self.without_suit, top)) if self._suits_alike() else top

    def roles(self, led: Card) -> tuple[dict[Card, int], tuple[int, ...]]:
        """What each card is to this one, and how many cards play each role."""
        if led not in self._roles:
            roles = dict.fromkeys(self.copies, HIGHER if led == JESTER else OTHER)
            ruff = HIGHER if self.deck.trump_any_time else RUFF
            for suit in (self.trumps, *self.side_suits.values()):
                if led in suit:
                    roles |= dict.fromkeys(self.trumps, ruff) | dict.fromkeys(suit, FOLLOWS)
                    roles |= dict.fromkeys(suit[: suit.index(led)], HIGHER)
            roles[WIZARD], roles[JESTER] = OTHER if led == WIZARD else HIGHER, OTHER
            totals = [0] * len(ROLES)
            for card, copies in self.copies.items():
                totals[roles[card]] += copies
            self._roles[led] = roles, tuple(totals)
        return self._roles[led]

    def read(self, cards: Cards, field: str) -> tuple[Card, ...]:
        return read_cards(cards, field, extras=True, trump=self.bowers)

    def find(self, card: Card, field: str, *, any_suit: bool = False) -> Card:
        """The card, if it is in play. With `any_suit`, a rank alone stands for a side card."""
        if card in self.copies:
            return card
        if card in RANKS_ALONE:
            suited = [each for each in PACK[4 * card.rank :][:4] if each in self.copies]
            if suited and any_suit and self._suits_alike() and suited[-1] not in self.trumps:
                return suited[-1]
            if suited:
                raise AmbiguousError(
                    f"{card} needs its suit, as in {suited[-1]}: suits matter once there are "
                    "trumps or other known cards.",
                    field,
                )
        if card == JOKER and self.jokers:
            raise AmbiguousError("Say which joker: big-joker or little-joker.", field)
        advice = " Add jokers to play with them." if card == JOKER else ""
        if card in (BIG_JOKER, LITTLE_JOKER):
            advice = " Spades has one, with two jokers."
        what = f"no {card.name}" if card.rank > KING else f"no {card.name} ({card})"
        raise ImpossibleError(f"The {self.deck.name} deck has {what}.{advice}", field)

    def without_suit(self, card: Card) -> Card:
        """A side card as its rank alone."""
        return RANKS_ALONE[card.rank] if card in PACK and card not in self.trumps else card

    def _suits_alike(self) -> bool:
        return self.trump is None and (
            not self.deck.top_trumps
            or len({tuple(card.rank for card in suit) for suit in self.side_suits.values()}) == 1
        )

    def __str__(self) -> str:
        name = self.deck.name
        words = f"{name} deck" if self.decks == 1 else f"{self.decks} {name} decks"
        if self.jokers:
            words += f" and {plural(self.jokers, 'joker')}"
        return words if self.trump is None else f"{words}, {SUIT_NAMES[self.trump]} trumps"


def read_deck(deck: str | Deck, game: str | None = None) -> Deck:
    named = deck if isinstance(deck, Deck) else DECKS[one_of("deck", str(deck).lower(), DECKS)]
    if game is None:
        return named
    games = GAME_DECKS[name := read_game_name(game, GAME_DECKS)]
    if named not in (games, DECKS["standard"]):
        raise ImpossibleError(f"The game {name} isn't played with the {named.name} deck.", "deck")
    return games


def read_order(
    deck: str | Deck, decks: int, jokers: int, trump: str | None, game: str | None = None
) -> Order:
    return _order(
        deck if isinstance(deck, Deck) else str(deck),
        within("decks", decks, 1, limits.DECKS),
        within("jokers", jokers, 0, limits.JOKERS),
        None if trump is None else str(trump),
        None if game is None else str(game),
    )


@lru_cache(maxsize=64)
def _order(deck: str | Deck, decks: int, jokers: int, trump: str | None, game: str | None) -> Order:
    chosen = read_deck(deck, game)
    suit = None if trump is None else read_trump(trump)
    if chosen.always_trumps:
        fixed = read_suit(chosen.always_trumps)
        if trump is not None and suit != fixed:
            raise ImpossibleError(f"In this game {SUIT_NAMES[fixed]} are always trumps.", "trump")
        suit = fixed
    if trump is None and (chosen.bowers or (chosen.low_jokers and jokers)):
        settled = "bowers" if chosen.bowers else "jokers' place"
        raise ImpossibleError(
            f"The {chosen.name} deck needs a trump suit, to settle the {settled}: give trump.",
            "trump",
        )
    return Order(chosen, decks, jokers, suit)
