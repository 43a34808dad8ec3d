"""Exact answers against published values, and against every deal of small decks."""

from fractions import Fraction
from itertools import combinations
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cardodds import best_card
from cardodds.cards import Card, Deck

SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


class Rules:
    """The rules again, on card names, as a player would apply them at the table."""

    def __init__(self, deck, trump):
        self.deck, self.trump = deck, trump
        self.tops = ["big-joker", "little-joker", "joker", *deck.top_trumps.split()]
        if deck.bowers:
            self.tops += ["J" + trump, "J" + SAME_COLOUR[trump]]

    def suit(self, card):
        if card in ("wizard", "jester"):
            return None
        return "trumps" if card in self.tops or card[1] == self.trump else card[1]

    def height(self, card):
        if card == "joker" and self.deck.low_jokers:
            return -100
        if card in self.tops:
            return 100 - self.tops.index(card)
        return -self.deck.ranks.split().index(card[0])

    def beats(self, card, led):
        if led == "wizard" or card == "jester":
            return False
        if card == "wizard" or led == "jester":
            return True
        if self.suit(card) == self.suit(led):
            return self.height(card) > self.height(led)
        return self.suit(card) == "trumps"

    def can_take(self, hand, led):
        following = [card for card in hand if self.suit(led) and self.suit(card) == self.suit(led)]
        legal = following + [card for card in hand if not following or not self.suit(card)]
        if self.deck.trump_any_time:
            legal += [card for card in hand if self.suit(card) == "trumps"]
        return any(self.beats(card, led) for card in legal)


def every_deal(places, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(places, sizes[0]):
        for rest in every_deal([place for place in places if place not in hand], sizes[1:]):
            yield (hand, *rest)


def enumerate_chances(rules, cards, card, hand, seen, held, players, hand_size, partner):
    """Deal every way, keep the deals that fit what is known, and look at each."""
    stock = list(cards)
    for known in (card, *hand, *seen):
        stock.remove(known)
    holders = {}
    for known, holder in held:
        holders[next(p for p, c in enumerate(stock) if c == known and p not in holders)] = holder
    unnamed = hand_size - 1 - len(hand)
    harmless = sum(not rules.beats(c, card) for p, c in enumerate(stock) if p not in holders)
    outcomes = []
    for yours, *others in every_deal(range(len(stock)), [unnamed] + [hand_size] * (players - 1)):
        opponents = others[partner:]
        sides = {"partner": others[0] if partner else (), "opponent": sum(opponents, ())}
        if any(place not in sides[holder] for place, holder in holders.items()):
            continue
        if sum(not rules.beats(stock[place], card) for place in yours) < min(unnamed, harmless):
            continue
        outcomes.append(
            (
                not any(rules.beats(stock[place], card) for place in sum(others, ())),
                not any(rules.beats(stock[place], card) for place in sides["opponent"]),
                not any(rules.can_take([stock[p] for p in each], card) for each in opponents),
            )
        )
    return tuple(Fraction(sum(column), len(outcomes)) for column in zip(*outcomes, strict=True))


SMALL = {
    "plain": (Deck(ranks="A K Q", suits="DHS"), {}),
    "trumps": (Deck(ranks="A K Q", suits="DHS"), {"trump": "H"}),
    "long suits": (Deck(ranks="A K Q J T", suits="HS"), {"trump": "H"}),
    "bowers": (Deck(ranks="A J 9", suits="DHS", bowers=True), {"trump": "H"}),
    "bowers and joker": (Deck(ranks="A J", bowers=True), {"trump": "C", "jokers": 1}),
    "double": (Deck(ranks="A T", suits="HS", copies=2), {"trump": "S"}),
    "two decks": (Deck(ranks="K", suits="CDHS"), {"decks": 2, "trump": "S", "jokers": 1}),
    "jokers alone": (Deck(ranks="A K Q J", suits="HS"), {"jokers": 2}),
    "grand": (Deck(ranks="A T J", suits="CHS", top_trumps="JC JS JH"), {}),
    "skat": (Deck(ranks="A T J", suits="CHS", top_trumps="JC JS JH"), {"trump": "H"}),
    "pitch": (
        Deck(ranks="A K Q", suits="DHS", low_jokers=True, trump_any_time=True),
        {"trump": "H", "jokers": 1},
    ),
    "spades": (Deck(ranks="A K Q J", suits="HS", ranked_jokers=True), {"trump": "S", "jokers": 2}),
    "wizard": (Deck(ranks="A K", suits="CHS", wizards=2, jesters=2), {"trump": "H"}),
}


@pytest.mark.parametrize("name", SMALL)
@settings(max_examples=40)
@given(data=st.data())
def test_every_deal_of_a_small_deck(name, data):
    deck, options = SMALL[name]
    cards = [rank + suit for rank in deck.ranks.split() for suit in deck.suits] * deck.copies
    cards += ["wizard"] * deck.wizards + ["jester"] * deck.jesters
    cards = cards * options.get("decks", 1)
    cards += (
        ["big-joker", "little-joker"]
        if deck.ranked_jokers
        else ["joker"] * options.get("jokers", 0)
    )
    players, size = data.draw(st.sampled_from([(3, 2), (3, 3), (4, 2), (2, 3), (2, 4), (5, 1)]))
    assume(players * size <= len(cards))
    partner = players > 2 and data.draw(st.booleans())
    card, *rest = data.draw(st.permutations(cards))

    def take(most):
        return [rest.pop() for _ in range(data.draw(st.integers(0, most)))]

    hand, seen = take(size - 1), take(len(cards) - players * size)
    held = [(each, "opponent") for each in take(min(size, 3))]
    held += [(each, "partner") for each in take(partner * size)]
    known = {"hand": hand, "seen": seen, "players": players, "hand_size": size, "partner": partner}
    odds = best_card.odds(card, deck=deck, held=map("=".join, held), **known, **options)
    rules = Rules(deck, options.get("trump"))
    chances = enumerate_chances(rules, cards, card, held=held, **known)
    assert (odds.best, odds.unbeaten, odds.trick) == chances


@pytest.mark.parametrize(
    ("card", "players", "hand_size", "best"),
    [
        ("K", 5, 3, "37/49"),
        ("Q", 5, 3, "111/196"),
        ("J", 2, 1, "16/17"),
        ("J", 6, 6, "28/759"),
        ("K", 4, 6, "14/23"),
        ("Q", 4, 6, "42/115"),
        ("A", 4, 13, "1"),
        ("K", 52, 1, "0"),
    ],
)
def test_known_answers(card, players, hand_size, best):
    assert best_card.odds(card, players=players, hand_size=hand_size).best == Fraction(best)


def test_the_product_formula():
    for cell in best_card.table(players="2-8").cells:
        better, yours = "AKQJT98765432".index(str(cell.card)), cell.hand_size
        factors = (Fraction(52 - yours * cell.players - k, 52 - yours - k) for k in range(better))
        assert cell.best == prod(factors)


def test_oh_hell():
    single = best_card.odds("AS", players=4, hand_size=1, trump="H", seen="2H")
    assert single.best == single.trick == Fraction(2109, 4900)
    seven = best_card.odds("AS 4S KH 3H 9D 5D 8C", players=4, trump="hearts", seen="2H")
    assert round(float(seven.trick), 6) == 0.703538
    assert seven.best < 0.001


def test_the_left_bower():
    odds = best_card.odds(
        "JD", players=4, hand_size=5, deck="euchre", trump="H", seen="9C", partner=True
    )
    assert (odds.best, odds.unbeaten) == (Fraction(1, 6), Fraction(4, 9))


@pytest.mark.parametrize(
    ("deck", "trump", "size", "ladder"),
    [
        ("piquet", None, 32, "A K Q J T 9 8 7"),
        ("euchre", "D", 24, "JD JH AD KD QD TD 9D AS KS QS JS TS 9S"),
        ("pinochle", None, 48, "A T K Q J 9"),
        ("skat", None, 32, "JC JS JH JD A T K Q 9 8 7"),
        ("skat", "H", 32, "JC JS JH JD AH TH KH QH 9H 8H 7H AS TS KS QS"),
        ("wizard", None, 60, "wizard A K Q J T 9 8 7 6 5 4 3 2 jester"),
    ],
)
def test_each_decks_order(deck, trump, size, ladder):
    sheet = best_card.table(deck=deck, trump=trump, players=2, hand_size=1)
    assert " ".join(map(str, sheet.cards)) == ladder
    copies = {"pinochle": 2}.get(deck, 1)
    beaters = 4 if deck == "wizard" else copies
    assert sheet.cells[1].best == 1 - Fraction(beaters, size - 1)


def test_a_whole_hand_lists_what_each_card_alone_would_get():
    hand, table = ["AS", "4S", "KH", "KH", "9D"], {"players": 5, "trump": "H", "decks": 2}
    listed = best_card.odds(hand, **table, partner=True).cards
    assert [str(each.card) for each in listed] == hand
    for place, each in enumerate(listed):
        rest = hand[:place] + hand[place + 1 :]
        alone = best_card.odds(hand[place], hand=rest, hand_size=5, **table, partner=True)
        assert (each.best, each.unbeaten, each.trick) == (alone.best, alone.unbeaten, alone.trick)
    assert best_card.odds("AS 4S", hand_size=3, **table).cards is None


def test_a_bet_at_the_break_even_payout_is_worth_nothing():
    odds = best_card.odds("Q", players=4, hand_size=6)
    assert odds.best * odds.break_even == 1 - odds.best
    assert best_card.odds("K", players=4, hand_size=13).break_even is None


@pytest.mark.parametrize(
    ("card", "known", "favourite"),
    [
        ("2", {}, "K"),  # 14/23, and the queen 42/115
        ("2S", {"seen": "KS"}, "QS"),
        ("2S", {"hand": "AS KS"}, "JS"),
        ("2S", {"trump": "H"}, "KH"),
        ("2S", {"held": "AS=opponent"}, None),
    ],
)
def test_the_lowest_favourite(card, known, favourite):
    odds = best_card.odds(card, players=4, hand_size=6, **known)
    assert odds.favourite == (favourite and Card(favourite))
