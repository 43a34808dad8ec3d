"""Money, counts and choices as people type them."""

import re
from collections.abc import Collection
from decimal import Decimal, InvalidOperation

from cardodds import limits
from cardodds.errors import ImpossibleError, LimitError, UnreadableError, one_of, quoted, within

type Amount = Decimal | float | str
type Whole = int | str

_UNITS: int = 10**limits.MONEY_PLACES
_SWITCH = {"true": "yes", "on": "yes", "1": "yes", "false": "no", "off": "no", "0": "no"}
_FRACTIONS = {"quarter": "1/4", "third": "1/3", "half": "1/2", "full": "1", "double": "2"}


def read_money(field: str, amount: Amount, *, positive: bool = False) -> Decimal:
    """An exact amount. A float means the digits that it prints as.

    >>> read_money("pot", "$1,250.50"), read_money("pot", "0,25"), read_money("pot", 0.1)
    (Decimal('1250.5'), Decimal('0.25'), Decimal('0.1'))
    """
    name, text = field.replace("_", "-"), str(amount).strip().strip("$€£")
    thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    text = text.replace(",", "") if thousands else re.sub(r",(?=\d\d?$)", ".", text)
    try:
        number = Decimal(text)
    except InvalidOperation:
        raise UnreadableError(
            f"{name} must be an amount such as 5 or 0.25, not {quoted(amount)}.", field
        ) from None
    if not number.is_finite() or number < 0 or (positive and not number):
        least = "more than 0" if positive else "0 or more"
        raise ImpossibleError(f"{name} must be finite and {least}, not {quoted(amount)}.", field)
    # Compare before any arithmetic, which on 1e999999999 would take minutes.
    if number > limits.MONEY or number != round(number, limits.MONEY_PLACES):
        raise LimitError(
            f"{name} may be at most {limits.MONEY:,}, with {limits.MONEY_PLACES} decimal places, "
            f"not {quoted(amount)}.",
            field,
        )
    return from_units(to_units(number))


def optional_money(field: str, amount: Amount | None) -> Decimal | None:
    return None if amount is None else read_money(field, amount)


def to_units(amount: Decimal) -> int:
    """A whole number of the smallest amount there is."""
    return int(amount * _UNITS)


def from_units(units: int) -> Decimal:
    return Decimal(units) / _UNITS


def money(amount: Decimal) -> str:
    """As players write it: 3, 2.50."""
    amount = amount.normalize()
    return f"{amount:,.2f}" if amount.as_tuple().exponent == -1 else f"{amount:,f}"


def read_whole(field: str, number: Whole, lowest: int, highest: int) -> int:
    if isinstance(number, str) and re.fullmatch(r"[+-]?\d{1,18}", number.strip()):
        number = int(number.strip())
    return within(field, number, lowest, highest)


def read_choice(field: str, choice: object, choices: Collection[str]) -> str:
    return one_of(field, re.sub(r"[\s_]+", "-", str(choice).strip().lower()), choices)


def read_switch(field: str, switch: object) -> bool:
    word = _SWITCH.get(str(switch).strip().lower(), switch)
    return read_choice(field, word, ("yes", "no")) == "yes"


def read_fraction(field: str, fraction: Amount) -> float:
    """A multiple of the Kelly bet: 0.5, 1/2 or half."""
    text = str(fraction).strip().lower().replace(",", ".")
    top, slash, bottom = _FRACTIONS.get(text, text).partition("/")
    try:
        number = float(top) / (float(bottom) if slash else 1)
    except ValueError, ZeroDivisionError:
        number = 0
    if not 0 < number <= limits.KELLY_FRACTION:
        raise UnreadableError(
            f"The Kelly fraction must be above 0 and at most {limits.KELLY_FRACTION}, "
            f"such as 0.5, 1/2 or half, not {quoted(fraction)}.",
            field,
        )
    return number
