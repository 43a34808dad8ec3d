"""Every way that cardodds refuses a question. Messages are written for the player."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from numbers import Integral
from string.templatelib import Interpolation, Template
from typing import Any, Self


class Wording(str):
    """Words as the command prints them. A page, which has no options, shows `on_page` instead."""

    on_page: str

    def __new__(cls, words: str, on_page: str = "") -> Self:
        wording = super().__new__(cls, words)
        wording.on_page = on_page
        return wording


def named(field: str) -> Wording:
    """A parameter, for a t-string that mentions it: an option, or on a page a field."""
    return Wording(f"--{field.replace('_', '-')}", field.replace("_", " "))


def on_page(words: str) -> str:
    return words.on_page if isinstance(words, Wording) else words


def worded(template: Template) -> Wording:
    """Both wordings of a t-string.

    >>> words = worded(t"A count needs {named('cards_left')}.")
    >>> words, words.on_page
    ('A count needs --cards-left.', 'A count needs cards left.')
    """
    parts = [_written(part) if isinstance(part, Interpolation) else part for part in template]
    return Wording("".join(parts), "".join(map(on_page, parts)))


def _written(part: Interpolation[Any]) -> str:
    return part.value if isinstance(part.value, Wording) else format(part.value, part.format_spec)


class CardOddsError(ValueError):
    """A question that can't be answered; `field` names the argument at fault, where one is.

    A message that mentions a parameter is a t-string, with `named` around the parameter's name.
    """

    line: int | None = None  # at fault, in a file

    def __init__(self, message: str | Template, field: str | None = None) -> None:
        words = worded(message) if isinstance(message, Template) else message
        super().__init__(str(words))
        self.field, self.on_page = field, on_page(words)


class UnreadableError(CardOddsError):
    """Text that isn't cards, a score or whatever else was asked for."""


class ImpossibleError(CardOddsError):
    """Input that reads well, but that no game could produce."""


class AmbiguousError(CardOddsError):
    """Input with more than one reading."""


class LimitError(CardOddsError):
    """More than `cardodds.limits` allows."""


class PlayerError(CardOddsError):
    """A player written in Python raised an exception, or made a move that isn't allowed."""


def as_text(given: object) -> str:
    """Python refuses to spell a whole number of thousands of digits."""
    try:
        return str(given)
    except ValueError:
        return "a huge number"


def quoted(text: object) -> str:
    """A user's words, short and free of control characters, for use in a message."""
    words = as_text(text)
    return repr(words if len(words) <= 40 else words[:37] + "...")


def within(field: str, number: Any, lowest: int, highest: int) -> int:
    """`number`, if it is a whole number from `lowest` to `highest`."""
    whole = type(number) is int or (isinstance(number, Integral) and not isinstance(number, bool))
    if whole and lowest <= number <= highest:
        return int(number)
    raise ImpossibleError(
        f"{field.replace('_', '-')} must be a whole number from {lowest:,} to {highest:,}, "
        f"not {quoted(number)}.",
        field,
    )


def read_flag(field: str, flag: object) -> bool:
    """A yes or no. Text is refused, since `"false"` would otherwise mean yes."""
    if flag is True or flag is False or (isinstance(flag, Hashable) and flag in (0, 1, None)):
        return bool(flag)
    raise UnreadableError(f"{field} must be True or False, not {quoted(flag)}.", field)


def items_of(given: Any) -> list[Any]:
    """What a list or an array holds. Anything else is one item, for its reader to judge."""
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
    return list(given) if several and getattr(given, "ndim", 1) != 0 else [given]


def one_of[Choice](field: str, choice: Choice, choices: Collection[Choice]) -> Choice:
    """`choice`, if it is among `choices`."""
    if isinstance(choice, Hashable) and choice in choices:
        return choice
    listed = ", ".join(map(str, choices))
    raise UnreadableError(
        f"{field.replace('_', '-')} must be one of {listed}, not {quoted(choice)}.", field
    )
