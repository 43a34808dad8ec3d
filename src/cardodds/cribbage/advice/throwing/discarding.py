"""Which cards to throw."""

from functools import cached_property

from cardodds.cards import Card, Cards
from cardodds.cribbage.advice.games import check_has_chances
from cardodds.cribbage.advice.pegging.laying import peg
from cardodds.cribbage.advice.throwing import prices, reasons
from cardodds.cribbage.advice.throwing.options import Throws
from cardodds.cribbage.advice.throwing.report import caveats, report
from cardodds.cribbage.play.rules import Rules, read_rules
from cardodds.cribbage.play.scores import Score, Standing, read_situation
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.questions import read_crib_owner, read_deal, read_opponent, read_place
from cardodds.errors import read_flag
from cardodds.results import Report, Result


class Discard(Throws, Result):
    """Every throw from a deal, best first: by `match_points` or `win` if priced, then `points`."""

    table = "options"
    exported = (
        "cards",
        "game",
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
    variant: str | None = None,
    players: int = 2,
    lowball: bool = False,
    seat: int | None = None,
    target: int | None = None,
    score: Score | None = None,
    match_points: bool = False,
) -> Discard:
    """Rank the throws from a deal. `dealer`, `pone` or, with four, `partner` says who has the crib.

    So does a `seat`, counted from 1 on the dealer's left. The opponent is `skilled` by default for
    two players. With a `score`, in six-card or five-card for two, throws rank by `win`.

    >>> discard("AS AH 4S 6D 7D 8C", dealer=True, opponent="random").best.net
    Fraction(991, 66)
    """
    rules = read_rules(variant, players, lowball, target)
    deal, opponent = read_deal(cards, players, rules.one_count), read_opponent(opponent, players)
    place, standing = read_place(seat, dealer, pone, players, partner), None
    if place is not None:
        dealer, pone, partner = seat == players, None, (players, seat) == (4, 2)
    if read_flag("match_points", match_points) or score is not None:
        check_has_chances(rules)
        dealer, standing = read_situation(score, dealer, pone, match_points, rules.target)
    owner = read_crib_owner(dealer, pone, partner, players)
    if place is None:
        place = players - 1 if owner == "you" else int(owner == "partner")
    return _priced(deal, rules, place, opponent, standing, match_points)


def advise(
    known: SeatView, standing: Standing | None = None, match_points: bool = False
) -> Discard:
    """Advice against skilled players in any game: by points, where there is no chance to win."""
    standing = standing if known.rules.has_chances else None
    return _priced(known.hand, known.rules, known.seat, "skilled", standing, match_points)


def _priced(
    deal: tuple[Card, ...],
    rules: Rules,
    seat: int,
    opponent: str,
    standing: Standing | None,
    match_points: bool,
) -> Discard:
    is_partner = (rules.players, seat) == (4, 1)
    owner = "you" if seat == rules.players - 1 else "partner" if is_partner else "opponent"
    if opponent == "random":
        found = prices.random_prices(deal, rules.kept)
    elif rules.is_usual:
        found = prices.skilled_prices(deal, owner == "you")
    else:
        found = prices.variant_prices(deal, rules, seat)
    if standing:
        at_score = prices.at_score if rules.is_usual else prices.at_five_card_score
        found = at_score(found, deal, standing, match_points)
    return Discard(deal, rules, owner, opponent, found, standing)
