"""What the review of a game finds, as plain data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum

from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.play.rules import Scores
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.reviewing.grading import LABELS, Decision
from cardodds.cribbage.reviewing.splitting import Split
from cardodds.results import Fields


@dataclass(frozen=True)
class Chance(Fields):
    """The first player's chance to win, with every recorded card face up."""

    deal: int
    stage: str  # start, throws, cut, play or end
    win: float


@dataclass(frozen=True)
class DealReview(Fields):
    """`score`, before the deal, and `end` go by side."""

    number: int
    dealer: int
    score: Scores
    end: Scores | None
    split: Split | None


@dataclass(frozen=True)
class Note(Fields):
    """Something written that no game could produce. It stands all the same."""

    deal: int
    line: int | None
    text: str


@dataclass(frozen=True)
class Side(Fields):
    """One player's decisions in sum: `loss` in chance to win, and `cost` in points."""

    name: str
    decisions: int
    errors: int
    labels: dict[str, int]
    loss: float | None
    cost: float

    @classmethod
    def of(cls, name: str, decisions: Sequence[Decision]) -> Side:
        losses = [decision.loss for decision in decisions if decision.loss is not None]
        labels = Counter(decision.label for decision in decisions)
        return cls(
            name,
            len(decisions),
            sum(decision.is_error for decision in decisions),
            {label: labels[label] for label in LABELS},
            fsum(losses) if losses or not decisions else None,
            fsum(decision.cost for decision in decisions),
        )


@dataclass(frozen=True)
class Findings:
    record: Record = field(repr=False)
    aim: Aim
    split: Split | None
    deals: tuple[DealReview, ...] = field(repr=False)
    chances: tuple[Chance, ...] = field(repr=False)
    decisions: tuple[Decision, ...] = field(repr=False)
    notes: tuple[Note, ...]

    @property
    def title(self) -> str:
        return self.record.title

    @property
    def tags(self) -> dict[str, str]:
        return dict(self.record.tags)

    @property
    def players(self) -> tuple[str, ...]:
        return self.record.players

    @property
    def side_names(self) -> tuple[str, ...]:
        """One for each score."""
        return self.record.rules.side_names(self.players)

    @property
    def game(self) -> str:
        return self.record.rules.name

    @property
    def target(self) -> int:
        return self.record.target

    @property
    def score(self) -> Scores:
        return self.record.score

    @property
    def winner(self) -> int | None:
        return self.record.winner

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(Side.of(name, self.by(player)) for player, name in enumerate(self.players))

    def by(self, player: int) -> list[Decision]:
        return [decision for decision in self.decisions if decision.player == player]
