"""The skilled model player, who rates each move at a glance and makes the best."""

from cardodds.compiled import inner, lean_kernel
from cardodds.tricks.engine import features
from cardodds.tricks.engine.workspace import MOVE_FEATURES, Workspace, prime, rate
from cardodds.tricks.model.bits import first
from cardodds.tricks.model.deal import ALONE, BIDDING, NAMING, PASS, PLAYING, THROWING, Deal, legal
from cardodds.tricks.model.rules import Rules

_WHIM = 0.01  # the share of bids that are put down to chance, so that none rules a hand out


@lean_kernel
def rate_moves(rules: Rules, deal: Deal, workspace: Workspace, moves: int) -> int:
    """The best of these moves, leaving each one's rating in `workspace.ratings`."""
    if deal.phase >= THROWING:
        _rate_cards(rules, deal, workspace, moves)
    elif rules.calls_trumps or deal.phase == NAMING:
        _rate_calls(rules, deal, workspace, moves)
    else:
        _rate_bids(rules, deal, workspace, moves)
    best = first(moves)
    while moves:
        move, moves = first(moves), moves & (moves - 1)
        best = move if workspace.ratings[move] > workspace.ratings[best] else best
    return best


@lean_kernel
def chance_of(rules: Rules, deal: Deal, workspace: Workspace, move: int) -> float:
    """How likely a real player is to make this move, which needn't be the model's own choice."""
    moves = legal(rules, deal)
    best = workspace.ratings[rate_moves(rules, deal, workspace, moves)]
    total = 0.0
    while moves:
        other, moves = first(moves), moves & (moves - 1)
        total += _appeal(best - workspace.ratings[other])
    return _WHIM + (1 - _WHIM) * _appeal(best - workspace.ratings[move]) / total


@inner
def _appeal(shortfall: float) -> float:
    """Near `exp(-shortfall)`, but with a longer tail."""
    return 1 / (1 + shortfall / 4) ** 4


@inner
def _rate_cards(rules: Rules, deal: Deal, workspace: Workspace, cards: int) -> None:
    hand, phase = deal.hands[deal.turn], deal.phase
    features.survey(rules, deal, workspace, hand, deal.trump)
    if phase == PLAYING:
        features.describe_trick(rules, deal, workspace)
    else:
        features.describe_calling(rules, deal, workspace, hand, deal.trump)
    prime(workspace, phase)
    while cards:
        card, cards = first(cards), cards & (cards - 1)
        features.describe_card(rules, deal, workspace, card, phase == PLAYING)
        workspace.ratings[card] = rate(workspace, phase, MOVE_FEATURES)


@inner
def _rate_bids(rules: Rules, deal: Deal, workspace: Workspace, bids: int) -> None:
    features.survey(rules, deal, workspace, deal.hands[deal.turn], deal.trump)
    features.describe_auction(rules, deal, workspace)
    prime(workspace, BIDDING)
    while bids:
        bid, bids = first(bids), bids & (bids - 1)
        features.describe_bid(rules, deal, workspace, bid)
        workspace.ratings[bid] = rate(workspace, BIDDING, features.BID_FEATURES)


@inner
def _rate_calls(rules: Rules, deal: Deal, workspace: Workspace, calls: int) -> None:
    """Each suit is looked at as trumps. A pass is judged along with the suit that was turned."""
    for trump in range(4):
        passing = 1 << PASS if trump == deal.trump else 0
        rest = calls & (1 << trump | 1 << ALONE + trump | passing)
        if rest:
            hand = deal.hands[deal.turn]
            if rules.calls_trumps and deal.bids_made == rules.players - 1:
                hand |= deal.turned
            features.survey(rules, deal, workspace, hand, trump)
            if rules.calls_trumps:
                features.describe_calling(rules, deal, workspace, hand, trump)
            else:
                features.describe_auction(rules, deal, workspace)
            prime(workspace, deal.phase)
        while rest:
            call, rest = first(rest), rest & (rest - 1)
            features.describe_call(workspace, call)
            workspace.ratings[call] = rate(workspace, deal.phase, features.BID_FEATURES)
