"""Figures as players read them."""

from fractions import Fraction
from math import inf

from cardodds.probability.distribution import Value
from cardodds.probability.estimate import Estimate


def percent(chance: Value | Estimate, places: int = 1) -> str:
    """A chance that is merely tiny never reads as 0%, nor a near-certain one as 100%."""
    if isinstance(chance, Estimate):
        return f"{chance.value:.{places}%} ({chance.low:.{places}%} to {chance.high:.{places}%})"
    step = 10.0 ** -(places + 2)
    if 0 < chance < step / 2:
        return f"<{step:.{places}%}"
    if 1 - step / 2 <= chance < 1:
        return f">{1 - step:.{places}%}"
    return f"{float(chance):.{places}%}"


def points(value: Value | Estimate, places: int = 2) -> str:
    return _figure(value, f"z,.{places}f", places)


def signed(value: Value | Estimate, places: int = 2) -> str:
    return _figure(value, f"+z,.{places}f", places)


def exactly(value: Value) -> str:
    """The fraction, or nothing where there is none or it is too long to help."""
    return str(value) if isinstance(value, Fraction) and value.denominator < 10**9 else ""


def plural(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or thing + 's'}"


def _figure(value: Value | Estimate, spec: str, places: int) -> str:
    margin = value.margin if isinstance(value, Estimate) else inf  # a single trial has none
    return format(float(value), spec) + (f" ± {margin:,.{places}f}" if margin < inf else "")
