"""Why the score changes a throw, before the endgame."""

from collections.abc import Iterator, Sequence

from cardodds.cards import Card, spell
from cardodds.cribbage.advice.throwing.options import Option
from cardodds.cribbage.engine import model
from cardodds.cribbage.engine.holdings import KEEPS, holding_of
from cardodds.cribbage.play.scores import Standing
from cardodds.probability import Distribution
from cardodds.results import points

_CUTS = 46
_USUAL_PEGS = 3
_NOTABLE = 0.03  # a difference in the chance of pegging out


def causes(standing: Standing, best: Option, other: Option) -> Iterator[str]:
    """True differences between two throws, the likeliest to be the reason first."""
    mine, theirs = zip(*(_pegging(standing.dealer, o.keep) for o in (best, other)), strict=True)
    pegs, other_pegs, concedes, other_concedes = (float(each.mean) for each in (*mine, *theirs))
    keep, throw = spell(best.keep), spell(best.throw)
    play_decides = standing.their_need <= (8 if standing.dealer else 3) or standing.need <= 2
    out, other_out = (float(each.at_least(standing.need)) for each in mine)
    lost, other_lost = (float(each.at_least(standing.their_need)) for each in theirs)
    if other_lost - lost > max(out - other_out, _NOTABLE):
        yield f"they peg out against {keep} {lost:.0%} of the time, not {other_lost:.0%}"
    if out - other_out > _NOTABLE and (standing.dealer or play_decides):
        yield f"keeping {keep} pegs out {out:.0%} of the time, against {other_out:.0%}"
    if play_decides and standing.need <= 10 and pegs > other_pegs + 0.05:
        yield f"keeping {keep} pegs {points(pegs)} on average, against {points(other_pegs)}"
    if not play_decides and (cuts := cuts_covered(standing.need, best, other)):
        yield cuts
    if not standing.dealer and not play_decides and best.crib < other.crib - 0.3:
        yield f"throwing {throw} gives their crib {points(best.crib)}, against {points(other.crib)}"
    if concedes < other_concedes - 0.05:
        yield f"keeping {keep} lets them peg {points(concedes)}, against {points(other_concedes)}"
    ours = [
        option.distributions.net if standing.dealer else option.distributions.hand
        for option in (best, other)
    ]
    target = max(ours[0], key=lambda target: ours[0].at_least(target) - ours[1].at_least(target))
    chance, other_chance = (float(shown.at_least(target)) for shown in ours)
    if chance > other_chance + 0.01:
        yield f"keeping {keep} shows {target}+ in {chance:.0%} of deals, against {other_chance:.0%}"
    if pegs > other_pegs:
        yield f"keeping {keep} pegs {points(pegs)} on average, against {points(other_pegs)}"
    yield f"the points from keeping {keep} come when they count for more"


def cuts_covered(need: int, best: Option, other: Option) -> str:
    """How many more cuts give the best keep enough, with the least pegging that shows a gain."""
    hands = best.distributions.hand, other.distributions.hand
    for pegged in range(min(_USUAL_PEGS + 1, need)):
        cuts, other_cuts = (round(hand.at_least(need - pegged) * _CUTS) for hand in hands)
        if cuts > other_cuts:
            after = f"with {pegged} pegged, " if pegged else ""
            return (
                f"{after}keeping {spell(best.keep)} gets there on {cuts} of {_CUTS} cuts, "
                f"against {other_cuts}"
            )
    return ""


def _pegging(dealer: bool, keep: Sequence[Card]) -> tuple[Distribution, Distribution]:
    """What you peg with these four, and what they do."""
    chances = model.pegs().chances[
        int(dealer), holding_of(card.rank for card in keep) - KEEPS.start
    ]
    by_pone, by_dealer = (Distribution.from_counts(chances.sum(axis).tolist()) for axis in (1, 0))
    return (by_dealer, by_pone) if dealer else (by_pone, by_dealer)
