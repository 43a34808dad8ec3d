"""The ways that a deal can end, as one seat sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from cardodds.cribbage.engine.stakes import Way
from cardodds.results import Fields, Table, percent

MATTERS = 0.0005  # a smaller chance reads as nothing


@dataclass(frozen=True)
class Endings(Fields):
    """The chance of each way for this deal to end. They add up to 1."""

    heels: float  # a cut jack puts the dealer out
    you_peg_out: float
    they_peg_out: float
    you_count_out: float
    they_count_out: float
    another_deal: float

    @classmethod
    def of(cls, ways: Sequence[float], dealer: bool) -> Self:
        pegs = ways[Way.PONE_PEGS_OUT], ways[Way.DEALER_PEGS_OUT]
        counts = ways[Way.PONE_COUNTS_OUT], ways[Way.DEALER_COUNTS_OUT]
        mine_first = pegs[dealer], pegs[not dealer], counts[dealer], counts[not dealer]
        return cls(ways[Way.HEELS], *mine_first, ways[Way.ANOTHER_DEAL])

    def won_now(self, dealer: bool) -> float:
        return self.heels * dealer + self.you_peg_out + self.you_count_out


def endings_table(choices: Mapping[str, tuple[Endings, float]], dealer: bool) -> Table:
    """A column for each choice, from its endings and its chance to win."""
    columns = []
    for ends, win in choices.values():
        later = min(max(win - ends.won_now(dealer), 0), ends.another_deal)
        counts = {"You count out": ends.you_count_out, "They count out": ends.they_count_out}
        columns.append(
            {
                f"A cut jack puts {'you' if dealer else 'them'} out": ends.heels,
                "You peg out": ends.you_peg_out,
                "They peg out": ends.they_peg_out,
                **dict(reversed(counts.items()) if dealer else counts.items()),
                "You win in a later deal": later,
                "They win in a later deal": ends.another_deal - later,
            }
        )
    rows = [
        (way, *(f"{column[way]:.1%}" for column in columns))
        for way in columns[0]
        if any(column[way] >= MATTERS for column in columns)
    ]
    return Table(("How the game ends", *choices), rows)


def share(chance: float) -> str:
    """As a reason quotes a chance, which is as its table shows it."""
    return percent(round(chance, 3))
