"""The greedy player, who bids by counting high cards, then wins or ducks each trick as it needs."""

from cardodds.compiled import inner, lean_kernel
from cardodds.tricks.model.bits import count, first
from cardodds.tricks.model.deal import ALONE, NAMING, PASS, PLAYING, THROWING, Deal, are_allies
from cardodds.tricks.model.rules import JESTERS, WIZARDS, Rules

_ENOUGH_TO_CALL = 3.0  # tricks


@lean_kernel
def choose(rules: Rules, deal: Deal, moves: int) -> int:
    if deal.phase == PLAYING:
        return _card(rules, deal, moves)
    if deal.phase == THROWING:
        return _extreme(rules, deal, moves, False)
    hand = deal.hands[deal.turn]
    if rules.calls_trumps and deal.bids_made == rules.players - 1:
        hand |= deal.turned
    best, merit = PASS, -99.0
    while moves:
        move, moves = first(moves), moves & (moves - 1)
        if not rules.calls_trumps and deal.phase != NAMING:
            worth = -abs(move - _high_cards(rules, hand, deal.trump))
        elif move < ALONE:
            worth = _high_cards(rules, hand, move)
        else:
            worth = _ENOUGH_TO_CALL - 0.1 if move == PASS else -1.0
        if worth > merit:
            best, merit = move, worth
    return best


@inner
def _high_cards(rules: Rules, hand: int, trump: int) -> float:
    """A trick for a wizard, a top-three trump or an ace, and half for another trump or a king."""
    tricks, rest = 1.0 * count(hand & WIZARDS), hand & ~(WIZARDS | JESTERS)
    while rest:
        card, rest = first(rest), rest & (rest - 1)
        suit = rules.suit_of[trump, card]
        higher = count(rules.beaters[trump, card] & rules.suits[trump, suit])
        if suit == trump:
            tricks += 1.0 if higher < 3 else 0.5
        elif higher < 2:
            tricks += 1.0 - higher / 2
    return tricks


@inner
def _card(rules: Rules, deal: Deal, cards: int) -> int:
    keen = deal.wanted[deal.turn] > 0 or rules.calls_trumps != 0
    if deal.laid == 0:
        return _extreme(rules, deal, cards, keen)
    winners = cards & rules.beaters[deal.trump, deal.best]
    if not keen:
        losers = cards & ~winners
        return _extreme(rules, deal, losers or cards, losers != 0)
    if are_allies(rules, deal.turn, deal.winner) or not winners:
        return _extreme(rules, deal, cards, False)
    return _extreme(rules, deal, winners, False)


@inner
def _extreme(rules: Rules, deal: Deal, cards: int, highest: bool) -> int:
    """The highest or the lowest, by how many cards beat it."""
    best, merit = 0, -99
    while cards:
        card, cards = first(cards), cards & (cards - 1)
        beaters = count(rules.beaters[deal.trump, card])
        worth = -beaters if highest else beaters
        if worth > merit:
            best, merit = card, worth
    return best
