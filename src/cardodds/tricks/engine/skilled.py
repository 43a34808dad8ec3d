"""The skilled model player, who rates each move at a glance and makes the best."""

from cardodds.compiled import inner, lean_kernel
from cardodds.tricks.engine import features
from cardodds.tricks.engine.mind import MOVE_FEATURES, Mind, prime, rate
from cardodds.tricks.model.bits import first
from cardodds.tricks.model.deal import ALONE, BIDDING, NAMING, PASS, PLAYING, THROWING, Deal, legal
from cardodds.tricks.model.rules import Rules

_WHIM = 0.01  # the share of bids that are put down to chance, so that none rules a hand out


@lean_kernel
def rate_moves(rules: Rules, deal: Deal, mind: Mind, moves: int) -> int:
    """The best of these moves, leaving each one's rating in `mind.ratings`."""
    if deal.phase >= THROWING:
        _rate_cards(rules, deal, mind, moves)
    elif rules.calls_trumps or deal.phase == NAMING:
        _rate_calls(rules, deal, mind, moves)
    else:
        _rate_bids(rules, deal, mind, moves)
    best = first(moves)
    while moves:
        move, moves = first(moves), moves & (moves - 1)
        best = move if mind.ratings[move] > mind.ratings[best] else best
    return best


@lean_kernel
def chance_of(rules: Rules, deal: Deal, mind: Mind, move: int) -> float:
    """How likely a real player is to make this move, which needn't be the model's own choice."""
    moves = legal(rules, deal)
    best = mind.ratings[rate_moves(rules, deal, mind, moves)]
    total = 0.0
    while moves:
        other, moves = first(moves), moves & (moves - 1)
        total += _appeal(best - mind.ratings[other])
    return _WHIM + (1 - _WHIM) * _appeal(best - mind.ratings[move]) / total


@inner
def _appeal(shortfall: float) -> float:
    """Near `exp(-shortfall)`, but with a longer tail."""
    return 1 / (1 + shortfall / 4) ** 4


@inner
def _rate_cards(rules: Rules, deal: Deal, mind: Mind, cards: int) -> None:
    hand, phase = deal.hands[deal.turn], deal.phase
    features.survey(rules, deal, mind, hand, deal.trump)
    if phase == PLAYING:
        features.describe_trick(rules, deal, mind)
    else:
        features.describe_calling(rules, deal, mind, hand, deal.trump)
    prime(mind, phase)
    while cards:
        card, cards = first(cards), cards & (cards - 1)
        features.describe_card(rules, deal, mind, card, phase == PLAYING)
        mind.ratings[card] = rate(mind, phase, MOVE_FEATURES)


@inner
def _rate_bids(rules: Rules, deal: Deal, mind: Mind, bids: int) -> None:
    features.survey(rules, deal, mind, deal.hands[deal.turn], deal.trump)
    features.describe_auction(rules, deal, mind)
    prime(mind, BIDDING)
    while bids:
        bid, bids = first(bids), bids & (bids - 1)
        features.describe_bid(rules, deal, mind, bid)
        mind.ratings[bid] = rate(mind, BIDDING, features.BID_FEATURES)


@inner
def _rate_calls(rules: Rules, deal: Deal, mind: Mind, calls: int) -> None:
    """Each suit is looked at as trumps. A pass is judged along with the suit that was turned."""
    for trump in range(4):
        passing = 1 << PASS if trump == deal.trump else 0
        rest = calls & (1 << trump | 1 << ALONE + trump | passing)
        if rest:
            hand = deal.hands[deal.turn]
            if rules.calls_trumps and deal.bids_made == rules.players - 1:
                hand |= deal.turned
            features.survey(rules, deal, mind, hand, trump)
            if rules.calls_trumps:
                features.describe_calling(rules, deal, mind, hand, trump)
            else:
                features.describe_auction(rules, deal, mind)
            prime(mind, deal.phase)
        while rest:
            call, rest = first(rest), rest & (rest - 1)
            features.describe_call(mind, call)
            mind.ratings[call] = rate(mind, deal.phase, features.BID_FEATURES)
