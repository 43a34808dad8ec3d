"""Ways to play, such as `spread:8`, `flat:2@all` or a Python function, and where to try them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NamedTuple

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import read_choice, read_fraction, read_money, read_whole
from cardodds.acey_deucey.rules.deal import USUAL_SPREAD
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.errors import CardOddsError, LimitError, UnreadableError, items_of, quoted
from cardodds.probability.players import name_of

# How many ranks are counted, from the ace up.
COUNTS = {"nothing": 0, "aces-twos": 2, "all": 13}
GAMES, PLAYERS, EVENING, TURN_LIMIT, BANKROLL_ANTES = 200_000, 5, 20, 1_000, 40
OPPONENTS = "spread:8"
COMPARED = (
    *("spread:8", "pot", "pot@all", "kelly", "kelly@aces-twos"),
    *("kelly:0.5@all", "kelly@all", "kelly:1.5@all", "kelly:2@all", "kelly:3@all"),
)


class Strategy(NamedTuple):
    """With no `spread`, `fraction` or `flat`, it bets the pot whenever that beats passing."""

    spread: int = 0  # bets the pot on this spread or more, unless a count says that it loses
    fraction: float = 0.0  # bets this multiple of Kelly
    counted: int = 0
    flat: Decimal = Decimal(0)  # bets this in place of the pot

    @classmethod
    def read(cls, text: str, field: str = "strategy") -> Strategy:
        pattern = r"(spread|pot|kelly|flat)(?:[:=]([^@]+))?(?:@(.+))?"
        if found := re.fullmatch(pattern, text.strip().lower()):
            kind, number, counting = found.groups()
            try:
                counted = COUNTS[read_choice("counting", counting or "nothing", COUNTS)]
                if kind == "kelly":
                    return cls(fraction=read_fraction(field, number or 1), counted=counted)
                if kind == "spread":
                    return cls(read_whole("spread", number or USUAL_SPREAD, 2, 13), counted=counted)
                if kind == "flat":
                    return cls(flat=read_money("flat", number or 1, positive=True), counted=counted)
            except CardOddsError as error:
                raise UnreadableError(f"In {quoted(text)}: {error}", field) from None
            if not number:
                return cls(counted=counted)
        raise UnreadableError(
            f"{quoted(text)} is not a strategy: write spread:8, pot, flat:2, kelly or kelly:0.5. "
            "After any of them, @aces-twos or @all says what is counted.",
            field,
        )

    @property
    def counting(self) -> str:
        return next(name for name, counted in COUNTS.items() if counted == self.counted)

    def __str__(self) -> str:
        kind = {0.0: "pot", 1.0: "kelly"}.get(self.fraction, f"kelly:{self.fraction:g}")
        if self.spread or self.flat:
            kind = f"spread:{self.spread}" if self.spread else f"flat:{self.flat}"
        return f"{kind}@{self.counting}" if self.counted else kind


@dataclass(frozen=True, eq=False)
class PythonStrategy:
    name: str
    bet: Callable[[Any], Any]  # is given a `BetView`, and its `call_ace`, if any, an `AceView`

    def __str__(self) -> str:
        return self.name


type AnyStrategy = Strategy | PythonStrategy
type Written = str | Strategy | Callable[[Any], Any]
type Strategies = Written | Iterable[Written] | Mapping[str, Callable[[Any], Any]]


@dataclass(frozen=True)
class Setting:
    """Where strategies are tried."""

    rules: HouseRules
    players: int
    opponents: tuple[AnyStrategy, ...]  # one for all, or one for each in turn after you
    bankroll: Decimal
    evening: int  # games
    turn_limit: int

    def chips(self, amount: Decimal) -> int:
        return int(amount / self.rules.chip)

    def seats(self, mine: AnyStrategy) -> tuple[AnyStrategy, ...]:
        return mine, *self.opponents * ((self.players - 1) // len(self.opponents))

    @property
    def opposition(self) -> str:
        return ", ".join(map(str, self.opponents))


def read_each(strategies: Strategies, field: str) -> list[AnyStrategy]:
    if isinstance(strategies, Mapping) and all(map(callable, strategies.values())):
        return [PythonStrategy(str(name), bet) for name, bet in strategies.items()]
    found: list[AnyStrategy] = []
    for each in [strategies] if isinstance(strategies, Strategy) else items_of(strategies):
        if callable(each):
            found.append(PythonStrategy(name_of(each), each))
        else:  # a comma before a digit is a decimal comma
            words = re.sub(r";|,(?!\d)", " ", str(each)).split()
            found += (Strategy.read(word, field) for word in words)
    return found


def read_strategies(strategies: Strategies | None) -> tuple[AnyStrategy, ...]:
    """Those to compare, each with a name of its own."""
    found = read_each(() if strategies is None else strategies, "strategy")
    if len(found) > limits.STRATEGIES:
        raise LimitError(f"Compare at most {limits.STRATEGIES} strategies at once.", "strategy")
    distinct = list(dict.fromkeys(found or map(Strategy.read, COMPARED)))
    taken = Counter(str(each) for each in distinct if isinstance(each, Strategy))
    for place, each in enumerate(distinct):
        if isinstance(each, PythonStrategy):
            taken[each.name] += 1
            if taken[each.name] > 1:
                distinct[place] = replace(each, name=f"{each.name} ({taken[each.name]})")
    return tuple(distinct)
