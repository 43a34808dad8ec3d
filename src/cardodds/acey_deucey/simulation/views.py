"""What a strategy written in Python can see."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from random import Random

from cardodds.acey_deucey.betting.ace_call import AceCall, call_ace
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.betting.knowledge import Knowledge
from cardodds.acey_deucey.betting.staking import allowed_bet
from cardodds.acey_deucey.rules.amounts import from_units, money, to_units
from cardodds.acey_deucey.rules.deal import Deal
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.cards import RANKS, RANKS_ALONE, Card
from cardodds.results import plural


@dataclass(frozen=True)
class _View:
    rules: HouseRules
    players: int
    pot: Decimal
    bankroll: Decimal
    random: Random  # seeded from the run, so that a strategy which draws on it repeats
    _known: Knowledge = field(repr=False)

    @property
    def left(self) -> dict[str, int]:
        """Undealt cards by rank, as a player who has counted every card knows them."""
        return dict(zip(RANKS, self._known.unseen, strict=True))

    @property
    def cards_left(self) -> int:
        return self._known.cards_left

    def __str__(self) -> str:
        left = " ".join(f"{rank}={count}" for rank, count in self.left.items())
        return (
            f"pot {money(self.pot)}, bankroll {money(self.bankroll)} and "
            f"{plural(self.cards_left, 'card')} left ({left})"
        )


@dataclass(frozen=True)
class AceView(_View):
    """A first ace is showing. The answer is `"low"` or `"high"`."""

    @cached_property
    def odds(self) -> AceCall:
        """With a count of every card."""
        return call_ace(self.rules, self._known, self.pot)

    def __str__(self) -> str:
        return f"a first ace, with {super().__str__()}"


@dataclass(frozen=True)
class BetView(_View):
    """Two cards are showing, and a third could win.

    The answer is an amount, where 0 or None passes. A higher-or-lower bet goes on the better side,
    unless the answer is such as `(2, "lower")`.
    """

    _deal: Deal = field(repr=False)

    @property
    def first(self) -> Card:
        return RANKS_ALONE[self._deal.ranks[0]]

    @property
    def second(self) -> Card:
        return RANKS_ALONE[self._deal.ranks[1]]

    @property
    def ace(self) -> str | None:
        """How a first ace ranks."""
        return self._deal.ace

    @property
    def spread(self) -> int:
        return self._deal.spread

    @property
    def sides(self) -> tuple[str, ...]:
        """`between`, or `higher` and `lower`."""
        return tuple(self._deal.sides)

    @cached_property
    def odds(self) -> Odds:
        """With a count of every card."""
        return Odds(self._deal, self._known, self.rules, self.pot, self.bankroll)

    def allowed(self, amount: Decimal | float) -> Decimal:
        """The nearest bet that the table and the bankroll allow, or 0 if there is none."""
        wanted = to_units(Decimal(str(amount)))
        return from_units(allowed_bet(self.odds.chances, wanted, self.odds.terms))

    def __str__(self) -> str:
        return f"{self._deal.posts}, with {super().__str__()}"
