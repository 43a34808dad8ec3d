"""`tricks.bid` and `tricks.card`."""

from numbers import Real
from typing import Any

from cardodds import limits
from cardodds.cards import Cards
from cardodds.errors import CardOddsError, ImpossibleError, named, one_of, quoted
from cardodds.probability import Estimate
from cardodds.probability.runner import choose_seed
from cardodds.tricks.advice import reasons
from cardodds.tricks.advice.answers import BidAdvice, CardAdvice
from cardodds.tricks.advice.evidence import lead_odds
from cardodds.tricks.advice.options import BidOption, CardOption, HeldCard
from cardodds.tricks.engine.thinking import MADE, TRICKS, Weighed, think
from cardodds.tricks.engine.workspace import RANDOM, SKILLED
from cardodds.tricks.games import HouseRules
from cardodds.tricks.model.bits import each
from cardodds.tricks.model.deal import BIDDING, NAMING, OVER, PASS, PLAYING, THROWING
from cardodds.tricks.model.rules import CARDS
from cardodds.tricks.model.table import Table
from cardodds.tricks.position import Bids, read_position

_OPPONENTS = {"skilled": SKILLED, "random": RANDOM}


def bid(
    hand: Cards,
    *,
    game: str,
    seat: int,
    players: int | None = None,
    turned: Cards | None = None,
    trump: str | None = None,
    bids: Bids | None = None,
    opponent: str = "skilled",
    seconds: float | None = None,
    seed: int | None = None,
    house: HouseRules = None,
) -> BidAdvice:
    """Every legal bid, with its mean points and its chance of being made.

    `seat` counts from 1 on the dealer's left, and `bids` are those made before yours. Opponents
    are `skilled` or `random`. The advice thinks for about `seconds`.

    >>> bid("AH KH QH", game="oh-hell", seat=1, turned="2H", seed=1).best.bid
    '3'
    """
    table, place = read_position(hand, game, seat, players, turned, trump, bids, house=house)
    _check_bidder(table, place)
    seed = choose_seed(seed)
    weighed = _think(table, seed, seconds, opponent)
    options = tuple(
        BidOption(table.bid_text(option.move), **_figures(table, option, weighed[0]))
        for option in weighed
    )
    odds = lead_odds(table) if table.phase == BIDDING else {}
    hand_now = int(table.deal.hands[place])
    held = [
        HeldCard(CARDS[card], weighed[0].wins(card, hand_now), odds.get(CARDS[card]))
        for card in each(hand_now)
    ]
    cards = tuple(sorted(held, key=lambda card: -card.wins.value))
    words = reasons.for_bid(table, weighed, options, cards)
    return BidAdvice(table.game, place + 1, *words, options, weighed[0].worlds, seed, cards)


def card(
    hand: Cards,
    *,
    game: str,
    seat: int,
    players: int | None = None,
    turned: Cards | None = None,
    trump: str | None = None,
    bids: Bids | None = None,
    played: Cards | None = None,
    thrown: Cards | None = None,
    opponent: str = "skilled",
    seconds: float | None = None,
    seed: int | None = None,
    house: HouseRules = None,
) -> CardAdvice:
    """Every legal card, with its mean points and your chance of then making your bid.

    `hand` is all that you were dealt, and `played` is every card from the first lead. A Euchre
    dealer who picks up is told what to throw, and then gives it as `thrown`.

    >>> deal = {"game": "oh-hell", "seat": 4, "turned": "2H", "bids": "0,0,0,1"}
    >>> card("AH AS", **deal, played="4C 5C 6C").best.card
    Card('AS')
    """
    table, place = read_position(
        hand, game, seat, players, turned, trump, bids, played, thrown, house
    )
    _check_player(table, place)
    seed = choose_seed(seed)
    weighed = _think(table, seed, seconds, opponent)
    odds = lead_odds(table) if table.phase == PLAYING else {}
    options = tuple(
        CardOption(
            CARDS[option.move],
            **_figures(table, option, weighed[0]),
            wins=option.wins(option.tried, int(table.deal.hands[place])),
            trick=odds.get(CARDS[option.move]),
        )
        for option in weighed
    )
    words = reasons.for_card(table, weighed, options)
    throwing = table.phase == THROWING
    return CardAdvice(table.game, place + 1, *words, options, weighed[0].worlds, seed, throwing)


def _think(table: Table, seed: int, seconds: float | None, opponent: str) -> list[Weighed]:
    if seconds is not None and (
        isinstance(seconds, bool)
        or not (isinstance(seconds, Real) and 0 < seconds <= limits.THINKING_SECONDS)
    ):
        raise CardOddsError(
            t"{named('seconds')} must be above 0 and at most {limits.THINKING_SECONDS}.", "seconds"
        )
    style = _OPPONENTS[one_of("opponent", str(opponent).lower(), _OPPONENTS)]
    return think(table, seed, seconds, style)


def _figures(table: Table, option: Weighed, best: Weighed) -> dict[str, Any]:
    passes = table.game.calls_trumps and table.phase == BIDDING and option.move == PASS
    cost = best.gain_over(option)
    return {
        "points": option.points,
        "made": None if passes or table.phase == NAMING else option.chance(MADE + table.turn),
        "cost": cost if cost.value >= 0 else Estimate(0.0, cost.low, max(0.0, cost.high)),
        "equal": cost.low <= 0,
        "tricks": {
            tricks: option.chance(TRICKS + tricks)
            for tricks in range(table.game.hand_size + 1)
            if option.means[TRICKS + tricks]
        },
    }


def _check_bidder(table: Table, seat: int) -> None:
    bids = table.bids()
    if table.phase > BIDDING:
        raise ImpossibleError(
            f"The bid {quoted(bids[-1])} ended the bidding, so ask for a card instead.", "bids"
        )
    if table.turn == seat:
        return
    if table.phase == NAMING:
        raise ImpossibleError(t"Give the suit that the dealer named as {named('trump')}.", "trump")
    if table.turn > seat and not table.game.calls_trumps:
        fault = f"The bid {quoted(bids[seat])} is out of turn, as seat {seat + 1} is yours"
    else:
        after = f" after {quoted(','.join(bids))}" if bids else ""
        fault = f"Seat {table.turn + 1} is to bid{after}, not your seat {seat + 1}"
    raise ImpossibleError(t"{fault}. Give just the bids before yours as {named('bids')}.", "bids")


def _check_player(table: Table, seat: int) -> None:
    if table.phase == NAMING:
        raise ImpossibleError(t"Give the suit that the dealer named as {named('trump')}.", "trump")
    if table.phase == BIDDING:
        raise ImpossibleError(
            t"Seat {table.turn + 1} has still to bid. Give every bid as {named('bids')}.", "bids"
        )
    if table.phase == OVER:
        raise ImpossibleError("The deal is over, so there is no card to play.", "played")
    if table.deal.absent == seat:
        raise ImpossibleError("Your partner is going alone, so you sit this deal out.", "bids")
    if table.turn != seat:
        raise ImpossibleError(
            t"Seat {table.turn + 1} is to play, not your seat {seat + 1}. Give every card from "
            t"the first lead as {named('played')}.",
            "played",
        )
