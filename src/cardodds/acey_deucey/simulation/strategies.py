"""Ways to play, such as `spread:8`, `pot@all` or `kelly:0.5@aces-twos`, and where to try them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import read_choice, read_fraction, read_whole
from cardodds.acey_deucey.rules.deal import USUAL_SPREAD
from cardodds.acey_deucey.rules.house_rules import HouseRules
from cardodds.errors import CardOddsError, LimitError, UnreadableError, items_of, quoted

# How many ranks are counted, from the ace up.
COUNTS = {"nothing": 0, "aces-twos": 2, "all": 13}
GAMES, PLAYERS, EVENING, TURN_LIMIT, BANKROLL_ANTES = 200_000, 5, 20, 1_000, 40
OPPONENTS = "spread:8"
COMPARED = (
    *("spread:8", "pot", "pot@all", "kelly", "kelly@aces-twos"),
    *("kelly:0.5@all", "kelly@all", "kelly:1.5@all", "kelly:2@all", "kelly:3@all"),
)


class Strategy(NamedTuple):
    """With neither `spread` nor `fraction`, it bets the pot whenever the odds are favourable."""

    spread: int = 0  # bets the pot on this spread or more, and calls every ace low
    fraction: float = 0.0  # bets this multiple of Kelly
    counted: int = 0

    @classmethod
    def read(cls, text: str, field: str = "strategy") -> Strategy:
        found = re.fullmatch(r"(spread|pot|kelly)(?:[:=]([^@]+))?(?:@(.+))?", text.strip().lower())
        if found:
            kind, number, counting = found.groups()
            try:
                counted = COUNTS[read_choice("counting", counting or "nothing", COUNTS)]
                if kind == "kelly":
                    return cls(fraction=read_fraction(field, number or 1), counted=counted)
                if kind == "spread" and not counted:
                    return cls(spread=read_whole("spread", number or USUAL_SPREAD, 2, 13))
            except CardOddsError as error:
                raise UnreadableError(f"In {quoted(text)}: {error}", field) from None
            if kind == "pot" and not number:
                return cls(counted=counted)
        raise UnreadableError(
            f"{quoted(text)} is not a strategy: write spread:8, pot, kelly or kelly:0.5. "
            "After pot or kelly, @aces-twos or @all says what is counted.",
            field,
        )

    @property
    def counting(self) -> str:
        return next(name for name, counted in COUNTS.items() if counted == self.counted)

    def __str__(self) -> str:
        if self.spread:
            return f"spread:{self.spread}"
        kind = {0.0: "pot", 1.0: "kelly"}.get(self.fraction, f"kelly:{self.fraction:g}")
        return f"{kind}@{self.counting}" if self.counted else kind


@dataclass(frozen=True)
class Setting:
    """Where strategies are tried."""

    rules: HouseRules
    players: int
    opponents: Strategy
    bankroll: Decimal
    evening: int  # games
    turn_limit: int

    def chips(self, amount: Decimal) -> int:
        return int(amount / self.rules.chip)


def read_strategies(strategies: str | Iterable[str] | None) -> tuple[Strategy, ...]:
    text = "" if strategies is None else " ".join(map(str, items_of(strategies)))
    # A comma before a digit is a decimal comma.
    words = re.sub(r";|,(?!\d)", " ", text).split() or COMPARED
    if len(words) > limits.STRATEGIES:
        raise LimitError(f"Compare at most {limits.STRATEGIES} strategies at once.", "strategy")
    return tuple(dict.fromkeys(map(Strategy.read, words)))
