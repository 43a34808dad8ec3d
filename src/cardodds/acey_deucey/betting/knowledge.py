"""What a player knows of the undealt cards: one model for no count, some counts or all."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from cardodds import limits
from cardodds.acey_deucey.rules.amounts import Whole, read_whole
from cardodds.acey_deucey.rules.deal import Deal
from cardodds.acey_deucey.rules.house_rules import CARDS_A_TURN, HouseRules
from cardodds.cards import ACE, RANK_NAMES, Card, Cards, check_copies, read_card, read_cards
from cardodds.errors import (
    AmbiguousError,
    ImpossibleError,
    UnreadableError,
    items_of,
    named,
    quoted,
)
from cardodds.results import plural

type Left = str | Iterable[str] | Mapping[str, Whole]
TWO = 1


def weigh[Weight: (int, Any)](
    counted: Weight, unseen: int, rest: Weight, all_unseen: int
) -> Weight:
    """The weight of the next card's being among some ranks, on a scale common to all ranks.

    `counted` of them are known to be left. The `rest` of the deck, which isn't counted, is shared
    among `all_unseen` copies of the uncounted ranks, and `unseen` of those are of these ranks.
    """
    return counted * (all_unseen or 1) + rest * unseen


class Chances(NamedTuple):
    """A bet's outcomes, as weights."""

    win: int
    outside: int
    sting: int


class Knowledge(NamedTuple):
    counted: tuple[int, ...]  # by rank: how many are left, or 0 if it isn't counted
    unseen: tuple[int, ...]  # by rank: copies not yet seen, or 0 if it is counted
    cards_left: int

    def weights(self) -> list[int]:
        """Of each rank's coming next."""
        rest, all_unseen = self.cards_left - sum(self.counted), sum(self.unseen)
        return [
            weigh(counted, unseen, rest, all_unseen)
            for counted, unseen in zip(self.counted, self.unseen, strict=True)
        ]

    def without(self, rank: int) -> Knowledge:
        """After a card of that rank is dealt."""
        counted, unseen = list(self.counted), list(self.unseen)
        (counted if counted[rank] else unseen)[rank] -= 1
        return Knowledge(tuple(counted), tuple(unseen), self.cards_left - 1)

    def best_side(self, deal: Deal) -> tuple[str, Chances]:
        weights = self.weights()
        sides = [(side, chances_of(outcomes, weights)) for side, outcomes in deal.sides.items()]
        return max(sides, key=lambda side: side[1].win)  # both sides have the same stings


def chances_of(outcomes: Sequence[int], weights: Sequence[int]) -> Chances:
    sums = [0, 0, 0]
    for outcome, weight in zip(outcomes, weights, strict=True):
        sums[outcome] += weight
    return Chances(*sums)


def fresh(rules: HouseRules, gone: Iterable[int] = ()) -> Knowledge:
    """A shuffled deck, less cards of the ranks given."""
    unseen = [rules.copies] * 13
    for rank in gone:
        unseen[rank] -= 1
    return Knowledge((0,) * 13, tuple(unseen), sum(unseen))


def deal_chance(rules: HouseRules, deal: Deal) -> Fraction:
    """Of those two ranks, in that order, from a shuffled deck."""
    first, second = deal.ranks
    return Fraction(fresh(rules, [first]).unseen[second], 13 * (rules.cards - 1))


def read_knowledge(
    rules: HouseRules,
    showing: Sequence[Card],
    aces: Whole | None = None,
    twos: Whole | None = None,
    left: Left | None = None,
    cards_left: Whole | None = None,
    seen: Cards | None = None,
) -> Knowledge:
    """Refuses what can't be, and names the conflict."""
    gone = [*showing, *(() if seen is None else read_cards(seen, "seen"))]
    listed = len(gone) > len(showing)
    if listed or len(set(showing)) < len(showing):
        check_copies(gone, "seen" if listed else "second", decks=rules.decks)
    _, possible, most = fresh(rules, (card.rank for card in gone))
    counts = _read_counts(aces, twos, left)
    counted, unseen = [0] * 13, list(possible)
    for rank, (count, field) in counts.items():
        if count > possible[rank]:
            out = rules.copies - possible[rank]
            where = f", with {out} {'showing or seen' if listed else 'showing'}" if out else ""
            raise ImpossibleError(
                f"{_of_rank(count, rank)} can't be left: there are {rules.copies} in all{where}.",
                field,
            )
        counted[rank], unseen[rank] = count, 0
    if counts and cards_left is None and not listed:
        raise AmbiguousError(
            t"A count needs {named('cards_left')}: how many are undealt?", "cards_left"
        )
    size = most if cards_left is None else _read_count("cards_left", cards_left)
    known = Knowledge(tuple(counted), tuple(unseen), size)
    _check_size(rules, known, most, len(showing), "seen" if cards_left is None else "cards_left")
    return known


def _check_size(rules: HouseRules, known: Knowledge, most: int, showing: int, field: str) -> None:
    size, counted, unseen = known.cards_left, sum(known.counted), sum(known.unseen)
    # The second half of a split pair comes after its first has had up to three cards.
    split = CARDS_A_TURN if rules.pair == "split" and showing == 2 else 0
    if size == 0:
        conflict = "The deck is empty: with 0 cards left, shuffle first."
    elif size > most:
        conflict = (
            f"{size} cards can't be left: of {rules.cards}, {rules.cards - most} are showing or "
            f"seen, so cards-left is at most {most}."
        )
    elif counted > size:
        conflict = f"The counts add up to {counted}, more than the {plural(size, 'card')} left."
    elif counted + unseen < size:
        conflict = (
            f"The counts are too few for {plural(size, 'card')} left: they add up to {counted}, "
            f"and the other ranks hold at most {unseen}."
        )
    elif size + showing + split < rules.fewest:
        conflict = (
            f"{plural(size, 'card')} can't be left: these rules shuffle before a turn that would "
            f"start with fewer than {rules.fewest} cards."
        )
    else:
        return
    raise ImpossibleError(conflict, field)


def _read_counts(
    aces: Whole | None, twos: Whole | None, left: Left | None
) -> dict[int, tuple[int, str]]:
    """Each counted rank's count, and the argument that gave it."""
    given = [(ACE, aces, "aces"), (TWO, twos, "twos")]
    if left is not None:
        given += [(_read_rank(rank), count, "left") for rank, count in _pairs(left)]
    counts: dict[int, tuple[int, str]] = {}
    for rank, text, field in given:
        if text is not None:
            count = _read_count(field, text)
            earlier, _ = counts.setdefault(rank, (count, field))
            if earlier != count:
                raise ImpossibleError(
                    f"Both {earlier} and {_of_rank(count, rank)} are said to be left.", field
                )
    return counts


def _pairs(left: Left) -> Iterable[tuple[str, Whole]]:
    if isinstance(left, Mapping):
        return [(str(rank), count) for rank, count in left.items()]
    text = " ".join(map(str, items_of(left)))
    entries = re.sub(" ?[=:] ?", "=", " ".join(re.split(r"[\s,;]+", text))).split()
    for entry in entries:
        if entry.count("=") != 1:
            raise UnreadableError(f"left takes RANK=N, such as K=2, not {quoted(entry)}.", "left")
    return [(rank, count) for rank, _, count in (entry.partition("=") for entry in entries)]


def _read_rank(text: str) -> int:
    card = read_card(text, "left")
    if card.suit is not None:
        raise UnreadableError(f"left counts a rank, so give {quoted(text)} no suit.", "left")
    return card.rank


def _read_count(field: str, count: Whole) -> int:
    return read_whole(field, count, 0, 52 * limits.DECKS)


def _of_rank(count: int, rank: int) -> str:
    return plural(count, RANK_NAMES[rank], "sixes" if RANK_NAMES[rank] == "six" else "")
