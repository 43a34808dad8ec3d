"""Reading and checking what a player asks about a hand or a deal."""

from cardodds.cards import Card, Cards, check_copies, read_card, read_cards
from cardodds.errors import (
    AmbiguousError,
    ImpossibleError,
    items_of,
    named,
    one_of,
    read_flag,
    within,
    worded,
)

VARIANTS = ("six-card", "five-card")
OPPONENTS = ("skilled", "random")


def read_show(cards: Cards, cut: Cards | None, size: int = 4) -> tuple[Card, ...]:
    """A hand or a crib of `size` cards, and then the cut."""
    hand = read_cards(cards, "cards")
    if len(hand) != size:
        advice = ""
        if len(hand) == size + 1 and cut is None:
            advice = worded(t": name the cut with {named('cut')}")
        elif len(hand) == 3:
            advice = worded(t". Three make a hand, but no crib, with {named('variant')} five-card")
        what = "A hand or crib" if size == 4 else "A hand in five-card cribbage"
        raise ImpossibleError(t"{what} has {size} cards, not {len(hand)}{advice}.", "cards")
    if cut is None:
        raise ImpossibleError(t"Name the cut card with {named('cut')}.", "cut")
    shown = (*hand, read_cut(cut, cards))
    if len({*shown}) <= size or max(shown) >= 52:
        _check_repeats(shown)
    return shown


def read_cut(cut: Cards, hand: Cards) -> Card:
    """A bare number is a card's only beside a hand of numbers; beside text it may be a rank."""
    numbered = type(cut) is int and not any(isinstance(card, str) for card in items_of(hand))
    return read_card(items_of(cut) if numbered else cut, "cut")


def read_deal(cards: Cards, players: int, five_card: bool = False) -> tuple[Card, ...]:
    """The six cards dealt to each of two players, or the five dealt in the other games."""
    size = 5 if five_card else deal_size(players)
    deal = read_cards(cards, "cards")
    if len(deal) != size and five_card:
        raise ImpossibleError(
            f"In five-card cribbage you are dealt 5 cards, not {len(deal)}.", "cards"
        )
    if len(deal) != size:
        advice = {
            5: worded(
                t" For five cards, add {named('players')} 3 or 4, or {named('variant')} five-card."
            ),
            6: " Six are for 2 players.",
        }
        raise ImpossibleError(
            t"With {players} players you are dealt {size} cards, not {len(deal)}."
            t"{advice.get(len(deal), '')}",
            "cards",
        )
    _check_repeats(deal)
    return deal


def deal_size(players: int) -> int:
    return 6 if within("players", players, 2, 4) == 2 else 5


def read_seat(dealer: bool | None, pone: bool | None, default: bool | None = None) -> bool:
    """Whether you deal. Either argument alone settles it: `dealer=False` is pone."""
    deals = {read_flag("dealer", dealer)} if dealer is not None else set()
    if pone is not None:
        deals.add(not read_flag("pone", pone))
    if len(deals) == 1:
        return deals.pop()
    if dealer and pone:
        raise AmbiguousError(t"Choose {named('dealer')} or {named('pone')}, not both.", "dealer")
    if default is None:
        raise AmbiguousError(
            t"Say whose crib it is: {named('dealer')} (yours) or {named('pone')} (theirs).",
            "dealer",
        )
    return default


def read_opponent(opponent: str | None, players: int) -> str:
    """A skilled one is the default for two players."""
    if opponent is None:
        return "skilled" if players == 2 else "random"
    return one_of("opponent", str(opponent).lower(), OPPONENTS)


def read_crib_owner(dealer: bool | None, pone: bool | None, partner: bool, players: int) -> str:
    """`you`, `partner` or `opponent`."""
    if not read_flag("partner", partner):
        return "you" if read_seat(dealer, pone) else "opponent"
    if players != 4:
        raise ImpossibleError(t"Only {named('players')} 4 has a {named('partner')}.", "partner")
    if dealer or pone:
        raise AmbiguousError(
            t"Choose one of {named('dealer')}, {named('pone')} and {named('partner')}.", "partner"
        )
    return "partner"


def read_place(
    seat: int | None, dealer: bool | None, pone: bool | None, players: int, partner: bool = False
) -> int | None:
    """A seat that is counted from 1 on the dealer's left, as one from 0. It must fit the flags."""
    if seat is None:
        return None
    place, deals = within("seat", seat, 1, players) - 1, seat == players
    is_partner = (players, seat) == (4, 2)
    if read_seat(dealer, pone, deals) != deals or (
        read_flag("partner", partner) and not is_partner
    ):
        whose = "yours" if deals else "your partner's" if is_partner else "an opponent's"
        raise ImpossibleError(f"In seat {seat} of {players} the crib is {whose}.", "seat")
    return place


def _check_repeats(cards: tuple[Card, ...]) -> None:
    """The full check takes longer than scoring, so it runs only where it could object."""
    lowest, *_, highest = ordered = sorted(cards)
    if lowest >= 52:
        doubtful = ordered.count(ordered[2]) > 4
    else:
        doubtful = highest >= 52 or len({*cards}) < len(cards)
    if doubtful:
        check_copies(cards, "cards")
