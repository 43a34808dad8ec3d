"""`best_card.odds` and its answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Unpack

from cardodds import limits
from cardodds.best_card import exact
from cardodds.best_card.deal import Deal, Held, read_deal
from cardodds.best_card.order import HIGHER, RUFF, read_order
from cardodds.best_card.wording import TIES, spoken, spoken_payout, working
from cardodds.cards import RANKS_ALONE, Card, Cards, Deck, spell
from cardodds.errors import read_flag, within
from cardodds.probability import Estimate, RunOptions
from cardodds.results import Block, Fields, Report, Result, Table, exactly, percent, plural


@dataclass(frozen=True)
class CardChances(Fields):
    card: Card
    best: Fraction
    unbeaten: Fraction
    trick: Fraction


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """Each figure is worked out when it is first asked for."""

    card: Card  # as it was given, perhaps a rank alone
    deal: Deal
    explain: bool = False
    games: int | None = None
    seed: int | None = None
    simulated: Estimate | None = None  # of `best`
    simulated_unbeaten: Estimate | None = None
    simulated_trick: Estimate | None = None

    exported = (
        *("card", "players", "hand_size", "best", "unbeaten", "trick", "break_even", "favourite"),
        *("better_in_hand", "cards", "working", "games", "seed"),
        *("simulated", "simulated_unbeaten", "simulated_trick"),
    )
    nullable = ("break_even", "favourite")

    @property
    def players(self) -> int:
        return self.deal.players

    @property
    def hand_size(self) -> int:
        return self.deal.hand_size

    @cached_property
    def best(self) -> Fraction:
        """No other player holds a card that beats it."""
        return exact.best(self.deal)

    @cached_property
    def unbeaten(self) -> Fraction:
        """No opponent holds a card that beats it."""
        return exact.unbeaten(self.deal)

    @cached_property
    def trick(self) -> Fraction:
        """No opponent can beat it if it is led now, under the game's rule for following suit."""
        return exact.trick(self.deal)

    @property
    def break_even(self) -> Fraction | None:
        """The winnings for a stake of 1 that make a bet on `best` fair; None if it can't win."""
        return 1 / self.best - 1 if self.best else None

    @cached_property
    def favourite(self) -> Card | None:
        """The lowest card of its suit, or trump, that would be best more often than not."""
        card = exact.favourite(self.deal)
        return self.deal.order.without_suit(card) if card and self.card in RANKS_ALONE else card

    @property
    def better_in_hand(self) -> tuple[Card, ...]:
        roles, _ = self.deal.order.roles(self.deal.card)
        return tuple(card for card in self.deal.hand if roles[card] in (HIGHER, RUFF))

    @cached_property
    def cards(self) -> tuple[CardChances, ...] | None:
        """Every card's chances, in the order given, when the whole hand is named."""
        if self.deal.unnamed or not self.deal.hand:
            return None
        own = (self.deal.card, *self.deal.hand)
        chances = {card: _chances(self.deal.leading(card)) for card in set(own) - {own[0]}}
        chances[own[0]] = CardChances(own[0], self.best, self.unbeaten, self.trick)
        return tuple(chances[card] for card in own)

    @property
    def working(self) -> list[str] | None:
        return working(self.deal) if self.explain else None

    @property
    def caveats(self) -> list[str]:
        unnamed, tied = self.deal.unnamed, self.deal.order.copies[self.deal.card] > 1
        yours = f"Your {plural(unnamed, 'unnamed card')} {'is' if unnamed == 1 else 'are'}"
        return [f"{yours} taken not to beat it."] * bool(unnamed) + [TIES] * tied

    def rows(self) -> Iterator[dict[str, Any]]:
        if self.cards is None:
            yield from super().rows()
            return
        simulated = {name: cell for name, cell in next(super().rows()).items() if "simul" in name}
        for each in self.cards:
            row = {name: float(chance) for name, chance in each.fields().items()}
            yield row | {"card": str(each.card)} | (simulated if each.card == self.card else {})

    def report(self) -> Report:
        blocks: list[Block] = [_chances_table(self)]
        if self.games:
            blocks.append(f"Dealt {plural(self.games, 'game')} from seed {self.seed}.")
        if self.cards:
            blocks.append(_whole_hand(self))
        blocks.append("\n".join(_notes(self)))
        return Report(_headline(self), [*blocks, *(self.working or ())])

    def __repr__(self) -> str:
        return f"<Odds of {self.card}: best {self.best}, trick {self.trick}>"


def odds(
    card: Cards,
    *,
    players: int,
    hand_size: int | None = None,
    game: str | None = None,
    deck: str | Deck = "standard",
    decks: int = 1,
    jokers: int = 0,
    trump: str | None = None,
    hand: Cards = (),
    seen: Cards = (),
    held: Held = (),
    partner: bool = False,
    explain: bool = False,
    simulate: int | None = None,
    **run: Unpack[RunOptions],
) -> Odds:
    """The chance that `card` is the best one dealt, and that it takes the trick.

    `hand`, or further cards in `card`, are the rest of your hand; those you don't name are taken
    not to beat it. `seen` cards are in nobody's hand, and `held` places cards, as in
    `"JH=partner"`. An equal card doesn't beat yours. `game` sets the deck and the rule for
    following suit.

    >>> odds("K", players=5, hand_size=3).best
    Fraction(37, 49)
    """
    if run and (unknown := run.keys() - RunOptions.__optional_keys__):
        raise TypeError(f"odds() got an unexpected keyword argument {min(unknown)!r}")
    order = read_order(deck, decks, jokers, trump, game)
    cards = order.read(card, "card")
    deal = read_deal(order, cards, players, hand_size, hand, seen, held, partner)
    explain = read_flag("explain", explain)
    if simulate is None:
        return Odds(cards[0], deal, explain)
    games = within("simulate", simulate, 1, limits.TRIALS)
    from cardodds.best_card import dealing
    from cardodds.probability import Run

    runner = Run(**run)
    return Odds(cards[0], deal, explain, games, runner.seed, *dealing.simulate(deal, games, runner))


def _chances(deal: Deal) -> CardChances:
    return CardChances(deal.card, exact.best(deal), exact.unbeaten(deal), exact.trick(deal))


def _headline(odds: Odds) -> str:
    card = spoken(odds.card)
    table = f"with {odds.players} players and {plural(odds.hand_size, 'card')} each"
    if odds.deal.order.has_trumps:
        return f"Led now, your {card} can't be beaten {percent(odds.trick)} of the time, {table}."
    what = "beats every other hand" if odds.better_in_hand else "is the best dealt"
    return f"Your {card} {what} {percent(odds.best)} of the time, {table}."


def _chances_table(odds: Odds) -> Table:
    deal = odds.deal
    chances = [("Best: no other hand beats it", odds.best, odds.simulated)]
    if deal.partner:
        chances.append(("Unbeaten: no opponent does", odds.unbeaten, odds.simulated_unbeaten))
    if deal.order.has_trumps or odds.trick != odds.unbeaten:
        trick = ("Trick: holds up when led", odds.trick, odds.simulated_trick)
        chances.insert(0 if deal.order.has_trumps else len(chances), trick)
    if odds.games:
        places = 2 if odds.games < 10**8 else 4
        rows = [
            (name, percent(chance, places), percent(estimate, places))
            for name, chance, estimate in chances
            if estimate
        ]
        return Table(("", "Exact", "Simulated (95% interval)"), rows, best=(0,))
    rows = [(name, percent(chance, 2), exactly(chance)) for name, chance, _ in chances]
    width = 3 if any(fraction for *_, fraction in rows) else 2
    return Table(("", "Chance", "Exactly")[:width], [row[:width] for row in rows], best=(0,))


def _whole_hand(odds: Odds) -> Table:
    cards = sorted(odds.cards or (), key=lambda each: (each.trick, each.best), reverse=True)
    names = ["trick", "best", *(["unbeaten"] if odds.deal.partner else [])]
    rows = [(each.card.face, *(percent(getattr(each, name)) for name in names)) for each in cards]
    return Table(("Card", *map(str.capitalize, names)), rows, "Your hand, safest lead first")


def _notes(odds: Odds) -> Iterator[str]:
    payout = odds.break_even
    if odds.better_in_hand:
        yield f"You hold better yourself ({spell(odds.better_in_hand)}); only other hands count."
    if payout is None:
        yield "It can't be best, so no payout makes a bet on that fair."
    elif payout:
        yield f"A bet that it is best breaks even at {spoken_payout(payout)}."
    if odds.favourite:
        yield f"It takes the {spoken(odds.favourite)} or better to be best more often than not."
    else:
        yield "No card of its suit would be best more often than not."
    yield from odds.caveats
