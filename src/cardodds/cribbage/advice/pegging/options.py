"""Every card that can be laid, priced and ranked."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import Card
from cardodds.cribbage.advice.endings import Endings
from cardodds.cribbage.engine.sequel import Sequel
from cardodds.cribbage.engine.situation import in_endgame
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.play.game import View
from cardodds.cribbage.play.packed import packed_view
from cardodds.cribbage.play.scores import Standing
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.play.tallying import Laid
from cardodds.probability.estimate import Estimate
from cardodds.results import Fields

_NEAR = 12  # holes from home


@dataclass(frozen=True)
class Reply(Fields):
    """A card of theirs that would peg at once, and the chance that they hold one."""

    card: Card
    points: int
    chance: float


class Prospect(NamedTuple):
    """What follows a card in the other games, with its own points."""

    mine: float  # points that your side pegs
    theirs: float  # or with three players, the mean of the other two's
    out: float = 0  # at a score: the chance that you peg out
    lost: float = 0  # and that they do
    leads: NDArray[np.float64] | None = None  # where hands are sampled: `net` on each deal


@dataclass(frozen=True)
class Lay(Fields):
    """One card. It pegs `points` at once; `net` is your pegging from here on, less theirs.

    In lowball `net` is theirs less yours, so that in every game more is better.
    """

    card: Card
    count: int
    points: int
    reasons: tuple[str, ...]
    net: float
    win: float | None
    match_points: float | None
    replies: tuple[Reply, ...]
    _prospect: Prospect | None = field(default=None, repr=False, compare=False)

    @property
    def prospect(self) -> Prospect | None:
        return self._prospect

    @property
    def estimate(self) -> Estimate | None:
        """`net` with its interval, where hands are sampled."""
        leads = self._prospect and self._prospect.leads
        return None if leads is None else mean_of(leads)

    def fields(self) -> dict[str, Any]:
        return super().fields() | {"net": self.estimate or self.net}


def mean_of(leads: NDArray[np.float64]) -> Estimate:
    return Estimate.of_mean(leads.sum(), (leads * leads).sum(), len(leads))


@dataclass(frozen=True)
class Holding(Fields):
    cards: tuple[Card, ...]
    chance: float


@dataclass(frozen=True)
class Lays:
    """Your legal cards, best first. There are none when you must say go."""

    dealer: bool
    standing: Standing | None
    count: int
    plays: tuple[Laid, ...]
    options: tuple[Lay, ...]
    holds: dict[Card, float]  # the chance that they hold a rank; with more players, the next one

    likeliest: tuple[Holding, ...]
    known: SeatView = field(repr=False)
    seed: int | None = None  # where hands are sampled
    assumed: str | None = None  # a go that wasn't given, in a sentence
    _sequels: dict[tuple[int, Aim | None], Sequel] = field(
        default_factory=dict, repr=False, compare=False
    )

    @cached_property
    def view(self) -> View:
        return packed_view(self.known)

    @property
    def game(self) -> str:
        return self.known.rules.name

    @property
    def best(self) -> Lay | None:
        return self.options[0] if self.options else None

    @property
    def score(self) -> str | None:
        return str(self.standing) if self.standing else None

    @property
    def is_near_home(self) -> bool:
        """Whether the game is likely to turn on this deal."""
        if not (self.standing and self.known.rules.is_usual):
            return False
        return in_endgame(self.view) or min(self.standing.need, self.standing.their_need) <= _NEAR

    @property
    def endings(self) -> Endings | None:
        """Near home, after the best card."""
        return self.endings_after(self.best) if self.best and self.is_near_home else None

    def endings_after(self, lay: Lay) -> Endings:
        return Endings.of(self.sequel(lay, "win").ways.tolist(), self.dealer)

    def sequel(self, lay: Lay, aim: Aim | None) -> Sequel:
        """What follows a card, if you go on playing for that aim, or with none for points."""
        from cardodds.cribbage.engine.weighing import follow_card

        if (key := (lay.card.rank, aim)) not in self._sequels:
            self._sequels[key] = follow_card(self.view, aim, lay.card.rank)
        return self._sequels[key]
