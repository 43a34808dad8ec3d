"""A simulated figure with its 95% interval."""

from dataclasses import dataclass
from math import inf, sqrt

_Z = 1.959963984540054  # the normal distribution's 97.5th percentile


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float

    @classmethod
    def of_proportion(cls, successes: float, trials: float) -> Estimate:
        """Wilson's interval, so that no successes at all isn't certainty."""
        share, pull = float(successes / trials), _Z**2 / float(trials)
        centre = (share + pull / 2) / (1 + pull)
        margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return cls(
            share, min(share, max(0.0, centre - margin)), max(share, min(1.0, centre + margin))
        )

    @classmethod
    def of_mean(cls, total: float, squares: float, trials: float) -> Estimate:
        """The normal interval, from a sum and a sum of squares. One trial bounds nothing."""
        total, squares, trials = float(total), float(squares), float(trials)
        mean = total / trials
        if trials < 2:
            return cls(mean, -inf, inf)
        margin = _Z * sqrt(max(0.0, squares - total * mean) / (trials - 1) / trials)
        return cls(mean, mean - margin, mean + margin)

    @property
    def margin(self) -> float:
        """The distance to the interval's further end."""
        return max(self.high - self.value, self.value - self.low)

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value
