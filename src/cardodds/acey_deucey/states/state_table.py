"""The table of every state: summed up in a report, or streamed whole."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardodds import limits
from cardodds.acey_deucey.betting.bet_odds import POT_STING
from cardodds.acey_deucey.betting.fresh_deck import chance_of_a_bet
from cardodds.acey_deucey.rules.amounts import read_switch
from cardodds.acey_deucey.rules.deal import USUAL_SPREAD
from cardodds.acey_deucey.rules.house_rules import HouseRules, Rules, rules_of
from cardodds.acey_deucey.states.arrays import Integers, States, count_states, every_state
from cardodds.acey_deucey.states.survey import Survey
from cardodds.cards import RANKS
from cardodds.errors import LimitError, Wording, worded
from cardodds.results import Block, Report, Result, Table, percent, plural, signed

COUNTS = ("aces", "twos", "cards_left")
VALUES = {"win": "win", "outside": "outside", "sting": "sting", "ev": "edge"}
COLUMNS = ("first", "second", "ace", "spread", "side", *COUNTS, *VALUES, "weight")
_ROWS_A_PIECE = 20_000


@dataclass(frozen=True)
class StateTable(Result):
    rules: HouseRules
    exceptions: bool = False  # its rows are only the favourable states with a spread under 8

    exported = ("rules", "count", "favourable_fresh", "favourable_counting", "rule_breakers")

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.rules, every_state(self.rules))

    @property
    def count(self) -> int:
        """Of rows."""
        return self.rule_breakers if self.exceptions else count_states(self.rules)

    @property
    def favourable_fresh(self) -> Fraction:
        """How often a deal from a fresh deck is worth a bet."""
        return chance_of_a_bet(self.rules)

    @property
    def favourable_counting(self) -> float:
        """The same for a counter of aces and twos, at any depth of the deck."""
        return float(self.survey.betting.sum() / self.survey.weight.sum())

    @property
    def rule_breakers(self) -> int:
        """Favourable states with a spread under 8."""
        return int(self.survey.favourable[:USUAL_SPREAD].sum())

    @property
    def caveats(self) -> list[str]:
        weights = (
            "States are not equally likely. A state's weight is its chance with that many cards "
            "left, when a first ace is called as on a fresh deck."
        )
        return [weights] + [POT_STING] * self.rules.pot_sting

    def _pieces(self) -> Iterator[States]:
        for states in every_state(self.rules):
            if not self.exceptions:
                yield states
            elif states.deal.spread < USUAL_SPREAD:
                yield states.where(states.edge > 0)

    def columns(self) -> dict[str, NDArray[Any]]:
        """Every row, as NumPy arrays."""
        if self.count > limits.STATES_IN_MEMORY:
            raise LimitError(
                f"{self.count:,} states are too many to hold at once; the limit is "
                f"{limits.STATES_IN_MEMORY:,}. Stream them with stream_csv() or rows().",
                "decks",
            )
        pieces = [_columns(states) for states in self._pieces()]
        return {name: np.concatenate([piece[name] for piece in pieces]) for name in COLUMNS}

    def rows(self) -> Iterator[dict[str, Any]]:
        for states in self._pieces():
            for row in zip(*(column.tolist() for column in _columns(states).values()), strict=True):
                yield dict(zip(COLUMNS, row, strict=True))

    def to_dict(self) -> dict[str, Any]:
        self.columns()  # refuses a table too large to hold
        found: dict[str, Any] = json.loads(self.to_json())
        return found

    def stream_csv(self) -> Iterator[str]:
        yield ",".join(COLUMNS) + "\n"
        for rows in self._texts(lambda _, cell: str(cell), lambda _, top, total: repr(top / total)):
            yield "\n".join(rows) + "\n"

    def stream_json(self) -> Iterator[str]:
        def exact(name: str, top: int, total: int) -> str:
            return f'"{name}":{{"value":{top / total!r},"exact":"{Fraction(top, total)}"}}'

        yield json.dumps(super().to_dict()).removesuffix("}") + ', "states": ['
        plain = self._texts(
            lambda name, cell: f'"{name}":{json.dumps(None if cell == "" else cell)}', exact
        )
        for place, rows in enumerate(plain):
            yield ("," if place else "") + "\n{" + "},\n{".join(rows) + "}"
        yield "\n]}\n"

    def _texts(
        self, word: Callable[[str, str | float], str], ratio: Callable[[str, int, int], str]
    ) -> Iterator[Iterator[str]]:
        """Rows as cells joined by commas. Each distinct cell of a deal is written only once."""
        for states in self._pieces():
            labels = _labels(states)
            heads = [
                ",".join(word(*cell) for cell in {**labels, "side": side}.items())
                for side in states.deal.sides
            ]
            cells = [np.array(heads, object)[states.side]]
            for name in COUNTS:
                numbers = [word(name, number) for number in range(self.rules.cards)]
                cells.append(np.array(numbers, object)[getattr(states, name)])
            for name, weights in VALUES.items():
                tops: Integers = getattr(states, weights)
                _, firsts, places = np.unique(tops / states.total, True, True)
                ratios = zip(tops[firsts].tolist(), states.total[firsts].tolist(), strict=True)
                cells.append(np.array([ratio(name, *each) for each in ratios], object)[places])
            distinct, places = np.unique(states.weight, return_inverse=True)
            weighed = [word("weight", weight) for weight in distinct.tolist()]
            cells.append(np.array(weighed, object)[places])
            for start in range(0, len(states), _ROWS_A_PIECE):
                piece = (column[start : start + _ROWS_A_PIECE].tolist() for column in cells)
                yield map(",".join, zip(*piece, strict=True))

    def report(self) -> Report:
        rule = f'"never bet on a spread under {USUAL_SPREAD}"'
        broken = f"{plural(self.rule_breakers, 'state')} break the rule {rule}"
        often = (
            f"A deal is worth a bet {percent(self.favourable_fresh)} of the time from a fresh "
            f"deck, and {percent(self.favourable_counting)} if you count aces and twos."
        )
        listing = Wording(
            "--csv or --json lists every state, and with --exceptions only those that break the "
            "rule. ",
            on_page="",
        )
        note = worded(
            t"A state is two cards, with the aces, twos and cards left. The spread is the "
            t"difference in rank. {listing}{self.rules.summary()}"
        )
        if self.exceptions:
            return Report(f"{broken}.", [*self._examples(), note])
        weighting = (
            "For how often a deal is favourable, and its mean, states are weighted by their "
            "chance, with every number of cards left alike and a first ace called as on a fresh "
            "deck."
        )
        return Report(
            often,
            [self._spreads(), weighting, *self.caveats[1:], f"{broken}.", *self._examples(), note],
        )

    def _spreads(self) -> Table:
        survey, rows = self.survey, []
        for spread, states in enumerate(survey.values.sum(axis=1)):
            if weight := survey.weight[spread].sum():
                means = (
                    percent(round(survey.betting[spread].sum() / weight, 12)),
                    signed(survey.value[spread].sum() / weight, 3),
                )
            if states:
                counts = (f"{number:,}" for number in (spread, states, survey.favourable[spread]))
                rows.append((*counts, *(means if weight else ("", ""))))
        headings = ("Spread", "States", "Favourable", "How often", "Mean value")
        return Table(headings, rows, f"All {survey.values.sum():,} states", labels=0)

    def _examples(self) -> Iterator[Block]:
        rows = [
            (
                each.cards,
                *map(str, (spread, each.aces, each.twos, each.cards_left)),
                signed(each.ev, 3),
            )
            for spread, each in sorted(self.survey.examples.items())
            if spread < USUAL_SPREAD
        ]
        if rows:
            headings = ("Cards", "Spread", "Aces", "Twos", "Cards left", "Value")
            yield Table(headings, rows, "For each spread, the one with most cards left")


def _labels(states: States) -> dict[str, str | int]:
    deal = states.deal
    first, second = (RANKS[rank] for rank in deal.ranks)
    return {"first": first, "second": second, "ace": deal.ace or "", "spread": deal.spread}


def _columns(states: States) -> dict[str, NDArray[Any]]:
    return {
        **{name: np.full(len(states), label) for name, label in _labels(states).items()},
        "side": np.array(list(states.deal.sides))[states.side],
        **{name: getattr(states, name) for name in COUNTS},
        **{name: getattr(states, weights) / states.total for name, weights in VALUES.items()},
        "weight": states.weight,
    }


def table(*, exceptions: bool | str = False, rules: Rules = None, **house: Any) -> StateTable:
    """Every possible state, worked out when it is asked for.

    >>> len(table().columns()["ev"])
    182478
    """
    rules = rules_of(rules, house)
    if (count := count_states(rules)) > limits.STATES:
        raise LimitError(
            f"{rules.decks} decks have {count:,} states, but a table holds at most "
            f"{limits.STATES:,}, which is six decks.",
            "decks",
        )
    return StateTable(rules, read_switch("exceptions", exceptions))
