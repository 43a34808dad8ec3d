"""A simulated figure with its 95% interval."""

from dataclasses import dataclass
from math import inf, sqrt

_Z = 1.959963984540054  # the normal distribution's 97.5th percentile
_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469)  # Student's, by degrees of freedom


def _student(freedom: float) -> float:
    """The same percentile of Student's t, within 0.1%, by Cornish and Fisher's expansion."""
    if freedom <= len(_FEW):
        return _FEW[int(freedom) - 1]
    return _Z + (2.37227 + (2.82250 + 2.55585 / freedom) / freedom) / freedom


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
        """Student's interval, from a sum and a sum of squares. One trial bounds nothing."""
        total, squares, trials = float(total), float(squares), float(trials)
        mean = total / trials
        if trials < 2:
            return cls(mean, -inf, inf)
        variance = max(0.0, squares - total * mean) / (trials - 1)
        margin = _student(trials - 1) * sqrt(variance / trials)
        return cls(mean, mean - margin, mean + margin)

    @property
    def margin(self) -> float:
        """The distance to the interval's further end."""
        return max(self.high - self.value, self.value - self.low)

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value
