"""What a finished deal is worth."""

from cardodds.compiled import inner, lean_kernel
from cardodds.tricks.model.deal import NOBODY, Deal, are_allies, is_nil
from cardodds.tricks.model.rules import Rules


@lean_kernel
def is_made(rules: Rules, deal: Deal, seat: int) -> bool:
    """Whether a seat made its bid. Euchre's defenders make theirs by taking three tricks."""
    if rules.calls_trumps and deal.maker == NOBODY:
        return False
    exact = not rules.partners or is_nil(rules, deal, seat)
    return bool(deal.wanted[seat] == 0 if exact else deal.wanted[seat] <= 0)


@lean_kernel
def score(rules: Rules, deal: Deal, seat: int) -> int:
    """What goes on the score sheet for a seat's side."""
    if rules.calls_trumps:
        return _called_score(rules, deal, seat)
    if rules.partners:
        return _partnership_score(rules, deal, seat)
    taken, off = deal.taken[seat], abs(deal.wanted[seat])
    if off:
        return int(rules.per_missed_trick * taken + rules.per_trick_off * off)
    return int(rules.bonus + rules.per_trick * taken)


@lean_kernel
def points(rules: Rules, deal: Deal, seat: int) -> int:
    """What a seat plays for: its score, less the other side's where there are two sides."""
    return score(rules, deal, seat) - (score(rules, deal, seat ^ 1) if rules.partners else 0)


@inner
def _called_score(rules: Rules, deal: Deal, seat: int) -> int:
    if not is_made(rules, deal, seat):
        return 0
    if not are_allies(rules, seat, deal.maker):
        return 2
    if deal.taken[seat] + deal.taken[seat ^ 2] < rules.hand_size:
        return 1
    return 2 if deal.absent == NOBODY else 4


@inner
def _partnership_score(rules: Rules, deal: Deal, seat: int) -> int:
    bid = taken = total = 0
    for player in (seat, seat ^ 2):
        tricks = deal.taken[player]
        if is_nil(rules, deal, player):
            total += rules.overtrick * tricks - rules.nil if tricks else rules.nil
        else:
            bid, taken = bid + deal.bids[player], taken + tricks
    if taken < bid:
        return total - rules.per_trick * bid
    return total + rules.per_trick * bid + rules.overtrick * (taken - bid)
