"""Best card's exact odds, as evidence for advice."""

from fractions import Fraction

from cardodds import best_card
from cardodds.cards import SUIT_NAMES, Card
from cardodds.tricks.model.bits import each
from cardodds.tricks.model.deal import NOBODY, THROWN, are_allies
from cardodds.tricks.model.table import Table, cards_in


def lead_odds(table: Table) -> dict[Card, Fraction]:
    """For each card of the player to move, the chance that no opponent can beat it if it is led.

    It counts every deal alike, so it doesn't apply once a player has failed to follow suit.
    """
    game, deal, seat, dealer = table.game, table.deal, table.turn, table.game.players - 1
    picked_up = table.turned & ~int(deal.gone)
    if deal.laid or any(
        deal.lacks[other] & ~table.turned for other in range(game.players) if other != seat
    ):
        return {}
    if game.calls_trumps and deal.maker == NOBODY:
        return {}
    partner = game.partners and deal.absent != seat ^ 2
    held = {}
    if picked_up and seat != dealer:
        holder = "partner" if are_allies(table.rules, seat, dealer) else "opponent"
        held = dict.fromkeys(cards_in(picked_up), holder)
    odds = best_card.odds(
        cards_in(deal.hands[seat]),
        players=game.players - int(deal.absent != NOBODY),
        hand_size=len(list(each(deal.hands[seat]))),
        game=game.name,
        trump="none" if table.trump is None else SUIT_NAMES[table.trump],
        seen=cards_in(deal.gone | (deal.hands[THROWN] if seat == dealer else 0)),
        held=held or (),
        partner=partner,
    )
    return {chances.card: chances.trick for chances in odds.cards or [odds]}
