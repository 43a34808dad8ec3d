"""Reading cards as people type them. Nothing is dropped and nothing is guessed."""

import numbers
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cardodds import limits
from cardodds.cards.card import (
    EXTRAS,
    KING,
    PACK,
    RANK_NAMES,
    RANKS,
    RANKS_ALONE,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUITS,
    Card,
    bowers,
)
from cardodds.errors import (
    AmbiguousError,
    ImpossibleError,
    LimitError,
    UnreadableError,
    items_of,
    quoted,
)

type Cards = str | int | Iterable[str | int]

_CLEAN = {
    spelling: card
    for card in (*PACK, *RANKS_ALONE)
    for name in (str(card), str(card).replace("T", "10"), card.face)
    for spelling in (name, name.lower(), name.capitalize())
}
_EXTRAS = {str(card).replace("-", ""): card for card in EXTRAS}
_NO_TRUMPS = ("none", "nt", "no trump", "no trumps", "grand")
_WORDS = {
    **dict(zip(RANK_NAMES, RANKS, strict=True)),
    **dict(zip(SUIT_NAMES, SUITS, strict=True)),
    **{name[:-1]: suit for name, suit in zip(SUIT_NAMES, SUITS, strict=True)},
    "deuce": "2",
    "trey": "3",
    "knave": "J",
}
# Filled and hollow suits become letters; emoji selectors and byte-order marks carry no meaning.
_PLAIN = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤❤", SUITS * 2 + "H", "\ufe0e\ufe0f\ufeff")
_BETWEEN = re.compile(r"[\s,;/|()\[\]\u2010-\u2015-]+")
_RANK, _SUIT = f"[{RANKS}]", f"[{SUITS}]"
_RUN_TOGETHER = re.compile(f"(?:{_RANK}{_SUIT})+|(?:{_SUIT}{_RANK})+|{_RANK}+")
_COMMON_CARD = re.compile(f"(?:10|{_RANK}){_SUIT}?", re.ASCII | re.IGNORECASE)
_COMMON_WORD = f"(?:(?:10|{_RANK}){_SUIT})+|(?:10|{_RANK})+"
_COMMON_TEXT = re.compile(f"(?:(?:{_COMMON_WORD})(?:[ ,;-]+|\\Z))+", re.ASCII | re.IGNORECASE)
_HOLDING = f"((?:10|{_RANK})*|[-\u2010-\u2015])"
_BY_SUITS = re.compile(
    rf"(?<![\w.]){r'\.'.join([_HOLDING] * 4)}(?![\w.])", re.ASCII | re.IGNORECASE
)
_BOWER = re.compile(r"\b(right|left)(?:[ -]?bower)?\b", re.ASCII | re.IGNORECASE)
_JOKER = re.compile(r"\b(big|little)[\s-]+(?=joker\b)", re.ASCII | re.IGNORECASE)


def read_cards(
    cards: Cards, field: str | None = None, *, extras: bool = False, trump: int | None = None
) -> tuple[Card, ...]:
    """Cards from text, card numbers or a list of either.

    `extras` allows what trick-taking games add: jokers and the like, and a hand written by suits.
    With a `trump` suit that has bowers, they may be called `right` and `left`.

    >>> read_cards("10h, queen of spades; ♣A 55")
    (Card('TH'), Card('QS'), Card('AC'), Card('5'), Card('5'))
    >>> read_cards("AQ...9 left", extras=True, trump=read_suit("hearts"))
    (Card('AS'), Card('QS'), Card('9C'), Card('JD'))
    """
    if isinstance(cards, str):
        if len(cards) > limits.CARD_TEXT:
            raise LimitError(f"Cards may take at most {limits.CARD_TEXT:,} characters.", field)
        try:
            return tuple(map(_CLEAN.__getitem__, cards.split()))
        except KeyError:
            # Most of the rest is `A-4-6`, `5H,5D` or `A49QKK`, which needs none of the full reader.
            if _COMMON_TEXT.fullmatch(cards):
                return tuple(map(_CLEAN.__getitem__, _COMMON_CARD.findall(cards.upper())))
            found = _read_text(_spelt_out(cards, field, trump) if extras else cards, field)
    elif type(cards) is int:
        raise AmbiguousError(f"{cards} could be a rank or a card's number: give text.", field)
    else:
        items = items_of(cards)
        if all(isinstance(item, str) for item in items):
            # A shell splits "ace of spades" into three arguments.
            return read_cards(" ".join(map(str, items)), field, extras=extras, trump=trump)
        found = [
            read_card(item, field, extras=True, trump=trump)
            if isinstance(item, str)
            else _numbered(item, field)
            for item in items
        ]
    for card in found:
        if card.rank > KING and not extras:
            raise ImpossibleError(f"This game has no {card}.", field)
    return tuple(found)


def read_card(
    card: Cards, field: str | None = None, *, extras: bool = False, trump: int | None = None
) -> Card:
    """Exactly one card."""
    if type(card) is str and card in _CLEAN:
        return _CLEAN[card]
    found = read_cards(card, field, extras=extras, trump=trump)
    if len(found) != 1:
        listed = f": {quoted(' '.join(map(str, found)))}" if found else ""
        what = f"one card for {field}" if field else "one card"
        raise ImpossibleError(f"Give {what}, not {len(found)}{listed}.", field)
    return found[0]


def read_suit(suit: str, field: str | None = None) -> int:
    """A suit's number from its letter, symbol or name."""
    letter = _letters(suit.strip(), field)
    if letter not in tuple(SUITS):
        raise UnreadableError(f"{quoted(suit)} is not a suit: use {', '.join(SUIT_NAMES)}.", field)
    return SUITS.index(letter)


def read_trump(trump: str) -> int | None:
    """A suit's number, or None for no trumps."""
    plain = " ".join(trump.lower().replace("-", " ").split())
    return None if plain in _NO_TRUMPS else read_suit(trump, "trump")


def check_copies(cards: Sequence[Card], field: str | None = None, *, decks: int = 1) -> None:
    """Refuse a card, or a rank, that appears more often than standard packs hold it."""
    for card, copies in Counter(cards).items():
        if card.suit is not None and copies > decks:
            times = "twice" if copies == 2 else f"{copies} times"
            held = "" if decks == 1 else f", but {decks} decks hold {decks}"
            raise ImpossibleError(f"{card} is given {times}{held}.", field)
    for rank, copies in Counter(card.rank for card in cards).items():
        if rank <= KING and copies > 4 * decks:
            raise ImpossibleError(
                f"{copies} cards of rank {RANKS[rank]} ({RANK_NAMES[rank]}) are given, "
                f"but there are only {4 * decks}.",
                field,
            )


def _numbered(number: Any, field: str | None) -> Card:
    if isinstance(number, Card):
        return number
    whole = isinstance(number, numbers.Integral) and not isinstance(number, bool)
    if whole and 0 <= number < len(PACK):
        return PACK[int(number)]
    raise UnreadableError(f"{quoted(number)} is not a card: their numbers run from 0 to 51.", field)


def _letters(word: str, field: str | None) -> str:
    """A word in rank and suit letters, if it has such a spelling."""
    plain = word.translate(_PLAIN)
    for character in plain:
        if not character.isascii():
            name = unicodedata.name(character, "an unnamed character")
            raise UnreadableError(
                f"{quoted(word)} is not a card: {character!r} is {name} (U+{ord(character):04X}).",
                field,
            )
    return _WORDS.get(plain.lower()) or plain.upper().replace("10", "T")


def _spelt_out(text: str, field: str | None, trump: int | None) -> str:
    """Trick-taking's own ways to write cards, as one word for each card."""

    def by_suits(hand: re.Match[str]) -> str:
        suits = zip(hand.groups(), reversed(SUITS), strict=True)
        cards = (rank + suit for ranks, suit in suits for rank in _COMMON_CARD.findall(ranks))
        return " ".join(cards) or hand[0]

    def bower(name: re.Match[str]) -> str:
        if trump is None:
            raise AmbiguousError(
                f"{quoted(name[0])} names a bower only in Euchre, once trumps are settled: "
                "give the jack with its suit.",
                field,
            )
        return str(bowers(trump)[name[1].lower() == "left"])

    return _BOWER.sub(bower, _BY_SUITS.sub(by_suits, _JOKER.sub(r"\1", text)))


def _read_text(text: str, field: str | None) -> list[Card]:
    words = [(word, letters) for word in _BETWEEN.split(text) if (letters := _letters(word, field))]
    return [
        card
        for word, letters in _join_suits(words, field)
        for card in _read_word(word, letters, field)
    ]


def _join_suits(words: list[tuple[str, str]], field: str | None) -> list[tuple[str, str]]:
    """Join each suit that stands alone to its rank: `5 of hearts`, `Ace (S)`, `♠ A ♥ 4`."""
    suits, ranks = tuple(SUITS), tuple(RANKS)
    suit_first = bool(words) and words[0][1] in suits
    joined: list[tuple[str, str]] = []
    for place, (word, letters) in enumerate(words):
        before = joined[-1][1] if joined else ""
        after = words[place + 1][1] if place + 1 < len(words) else ""
        if letters == "OF" and before in ranks and after in suits:
            continue
        if (
            (before in suits and letters in ranks)
            if suit_first
            else (before in ranks and letters in suits)
        ):
            joined[-1] = (f"{joined[-1][0]} {word}", before + letters)
        elif letters in ranks and len(before) == 2 and before[0] in suits:
            # Bridge players write "♠A K" for two spades.
            raise AmbiguousError(
                f"{quoted(word)} may share the suit before it: give each card its own.", field
            )
        else:
            joined.append((word, letters))
    return joined


def _read_word(word: str, letters: str, field: str | None) -> list[Card]:
    if letters.lower() in _EXTRAS:
        return [_EXTRAS[letters.lower()]]
    if not _RUN_TOGETHER.fullmatch(letters):
        raise UnreadableError(f"{quoted(word)} is not a card: {_advice(letters)}.", field)
    ranks, suits = re.findall(_RANK, letters), re.findall(_SUIT, letters)
    return [Card(rank + suit) for rank, suit in zip(ranks, suits or [""] * len(ranks), strict=True)]


def _advice(letters: str) -> str:
    if letters.count(".") > 1:
        return "a trick-taking hand by suits is spades.hearts.diamonds.clubs, like AQ4.K3..T92"
    if re.fullmatch(f"[{RANKS}{SUITS}X]+", letters):
        if "X" in letters:
            return "for x, say which ten-card it is (10, J, Q or K)"
        if letters in tuple(SUITS):
            return "a suit needs a rank"
        return "give each of its cards one rank and one suit, or ranks alone"
    return "write cards like AS, 10h, K or ace of spades"
