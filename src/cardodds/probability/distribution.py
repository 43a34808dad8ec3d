"""How likely each whole-number outcome is."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate

from cardodds.errors import ImpossibleError

# A Fraction is exact; a float comes from a model of play.
type Value = Fraction | float


class Distribution(Mapping[int, Value]):
    """A map from outcome to chance. Whole-number weights give exact fractions throughout.

    >>> coins = Distribution({0: 1, 1: 2, 2: 1})
    >>> coins.mean, coins[2], coins.at_least(1)
    (Fraction(1, 1), Fraction(1, 4), Fraction(3, 4))
    """

    __slots__ = ("total", "weights")

    def __init__(self, weights: Mapping[int, float]) -> None:
        self.weights = {outcome: weight for outcome, weight in sorted(weights.items()) if weight}
        if not self.weights or min(self.weights.values()) < 0:
            raise ImpossibleError("A distribution needs some weight, and none that is negative.")
        self.total = sum(self.weights.values())

    @classmethod
    def from_counts(cls, counts: Iterable[float], lowest: int = 0) -> Distribution:
        """From the weights of `lowest`, `lowest + 1` and so on."""
        return cls(dict(enumerate(counts, lowest)))

    @property
    def mean(self) -> Value:
        return self._share(sum(outcome * weight for outcome, weight in self.weights.items()))

    @property
    def lowest(self) -> int:
        return min(self.weights)

    @property
    def highest(self) -> int:
        return max(self.weights)

    def at_least(self, outcome: int) -> Value:
        return self._share(
            sum(weight for found, weight in self.weights.items() if found >= outcome)
        )

    def quantile(self, share: Value) -> int:
        """The lowest outcome with at least `share` of the chance at or below it."""
        if not 0 <= share <= 1:
            raise ImpossibleError(f"A quantile runs from 0 to 1, not {share}.")
        running = zip(self.weights, accumulate(self.weights.values()), strict=True)
        return next(
            (outcome for outcome, below in running if below >= share * self.total), self.highest
        )

    def _share(self, weight: float) -> Value:
        if isinstance(weight, int) and isinstance(self.total, int):
            return Fraction(weight, self.total)
        return weight / self.total

    def __getitem__(self, outcome: int) -> Value:
        return self._share(self.weights[outcome])

    def __iter__(self) -> Iterator[int]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"
