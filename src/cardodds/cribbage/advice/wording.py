"""Phrases that all advice shares, in a player's words."""

from collections.abc import Iterable
from decimal import Decimal

from cardodds.cards import RANKS_ALONE
from cardodds.cribbage.play.scores import Standing
from cardodds.results import points

_ONE_DEAL = 26  # points within reach of a good deal
_TEN_CARDS = {9, 10, 11, 12}


def needs(standing: Standing) -> str:
    need, their_need = standing.need, standing.their_need
    if min(need, their_need) > _ONE_DEAL:
        return f"at {standing} not every point is worth the same"
    if their_need > _ONE_DEAL:
        return f"you need {need}"
    if need > _ONE_DEAL:
        return f"they need only {their_need}"
    if standing.dealer:
        return f"you need {need}, while they need {their_need} and count first"
    return f"you need {need} and count first, while they need {their_need}"


def any_of(ranks: Iterable[int]) -> str:
    """
    >>> any_of([7, 0]), any_of([4, 9, 10, 11, 12])
    ('an A or 8', 'a 5 or any ten-card')
    """
    left = sorted(ranks)
    tens = ["any ten-card"] if {*left} >= _TEN_CARDS else []
    faces = [RANKS_ALONE[rank].face for rank in left if not (tens and rank in _TEN_CARDS)]
    article = "" if not faces else "an " if faces[0] in "A8" else "a "
    return article + listed([*faces, *tens], "or")


def listed(phrases: list[str], joint: str = "and") -> str:
    *first, last = phrases
    return f"{', '.join(first)} {joint} {last}" if first else last


def gap(difference: float) -> str:
    """With one digit, where two places would make a real difference read as 0.00.

    >>> gap(0.126), gap(0.005169), gap(0.000031)
    ('0.13', '0.005', '0.00003')
    """
    return points(difference) if difference >= 0.01 else f"{Decimal(f'{difference:.1g}'):f}"
