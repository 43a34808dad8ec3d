"""The game as it is to a player who counts nothing."""

from fractions import Fraction

from cardodds.acey_deucey.betting.ace_call import call_ace
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.betting.knowledge import deal_chance, fresh
from cardodds.acey_deucey.rules.deal import ACE_HEIGHTS, Deal, deal_of
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.cards import ACE


def usual_call(rules: HouseRules) -> str | None:
    return call_ace(rules, fresh(rules, [ACE])).call if rules.ace_rank == "call" else None


def usual_first_heights(rules: HouseRules) -> list[int]:
    """Of each rank as the first card, with an ace called as is best on a fresh deck."""
    return [ACE_HEIGHTS[usual_call(rules) or rules.ace_rank], *range(1, 13)]


def fresh_odds(rules: HouseRules, deal: Deal) -> Odds:
    return Odds(deal, fresh(rules, deal.ranks), rules)


def chance_of_a_bet(rules: HouseRules) -> Fraction:
    """How often a deal from a fresh deck is favourable."""
    deals = (deal_of(rules, at, rank) for at in usual_first_heights(rules) for rank in range(13))
    return Fraction(
        sum(deal_chance(rules, deal) for deal in deals if fresh_odds(rules, deal).ev > 0)
    )
