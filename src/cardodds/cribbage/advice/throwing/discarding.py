"""Which cards to throw."""

from functools import cached_property

from cardodds.cards import Card, Cards
from cardodds.cribbage.advice.pegging.laying import peg
from cardodds.cribbage.advice.throwing import reasons
from cardodds.cribbage.advice.throwing.options import Throws
from cardodds.cribbage.advice.throwing.prices import at_score, random_prices, skilled_prices
from cardodds.cribbage.advice.throwing.report import caveats, report
from cardodds.cribbage.play.scores import Score, read_situation
from cardodds.cribbage.questions import read_crib_owner, read_deal, read_opponent
from cardodds.errors import ImpossibleError, named, read_flag
from cardodds.results import Report, Result


class Discard(Throws, Result):
    """Every throw from a deal, best first: by `match_points` or `win` if priced, then `points`."""

    table = "options"
    exported = (
        "cards",
        "players",
        "crib_owner",
        "opponent",
        "score",
        "suits_known",
        "why",
        "lead",
        "options",
    )

    @property
    def why(self) -> str:
        """Why the best throw beats the runner-up."""
        return reasons.why(self)

    @cached_property
    def lead(self) -> Card | None:
        """For pone in an endgame: the card to lead from the best keep, before the cut is known."""
        if not self.standing or self.standing.dealer or not self.best.endings:
            return None
        best = peg(self.best.keep, thrown=self.best.throw, score=self.standing).best
        return best.card if best else None

    @property
    def caveats(self) -> list[str]:
        return caveats(self)

    def report(self) -> Report:
        return report(self, self.lead)

    def __repr__(self) -> str:
        return f"<Discard from {' '.join(map(str, self.cards))}, best {self.best!r}>"


def discard(
    cards: Cards,
    dealer: bool | None = None,
    *,
    pone: bool | None = None,
    partner: bool = False,
    opponent: str | None = None,
    players: int = 2,
    score: Score | None = None,
    match_points: bool = False,
) -> Discard:
    """Rank the throws from a deal. `dealer`, `pone` or, with four, `partner` says who has the crib.

    The opponent is `skilled` by default for two players. With a `score`, throws rank by `win`.

    >>> discard("AS AH 4S 6D 7D 8C", dealer=True, opponent="random").best.net
    Fraction(991, 66)
    """
    deal, opponent = read_deal(cards, players), read_opponent(opponent, players)
    standing = None
    if read_flag("match_points", match_points) or score is not None:
        if players != 2:
            raise ImpossibleError(t"Advice at a {named('score')} is for 2 players.", "score")
        dealer, standing = read_situation(score, dealer, pone, match_points)
    owner = read_crib_owner(dealer, pone, partner, players)
    prices = random_prices(deal) if opponent == "random" else skilled_prices(deal, owner == "you")
    if standing:
        prices = at_score(prices, deal, standing, match_points)
    return Discard(deal, int(players), owner, opponent, prices, standing)
