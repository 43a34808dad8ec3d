"""Telling whether two records are of one game, though either may say more, or have a slip."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from cardodds.cards import Card
from cardodds.coach.entries import Entry
from cardodds.cribbage.play.rules import Rules
from cardodds.cribbage.records.model import by_player
from cardodds.cribbage.records.notation import name_key
from cardodds.cribbage.records.record import Record
from cardodds.cribbage.records.writing import write_score

type Fact = tuple[Hashable, ...]

_HAND = 6  # cards in common that chance hardly gives, so the dates may differ
_DEAL = 12  # cards in common that leave no doubt, even beside a slip
_SLIP = 8  # facts that putting a card or a score right may take back
_OCCASION = ("Title", "Time", "Event", "Place", "Round")


@dataclass(eq=False)
class Comparable:
    """An entry to compare. `id` is that of its stored game, which was `played` here or imported."""

    entry: Entry
    id: int | None = None
    played: bool = False
    met: bool = False  # whether this import has already had a record of it

    @cached_property
    def facts(self) -> frozenset[Fact]:
        return frozenset(_facts(self.entry.record))

    @property
    def headings(self) -> dict[str, str]:
        record = self.entry.record
        written = (("Title", record.title), *record.tags)
        return {key: value.casefold() for key, value in written if value}

    @property
    def number(self) -> int | None:
        return self.entry.number or self.id

    def hold(self, entry: Entry) -> None:
        self.entry = entry
        del self.facts

    def same_day(self, other: Comparable) -> bool:
        return self.entry.day == other.entry.day or not self._differ(other, ["Date"])

    def is_in(self, new: Comparable) -> bool:
        """Whether `new` is another record of this game."""
        if self.number in new.entry.unlike:
            return False
        same_day = self.same_day(new)
        cards = sum(fact[0] == "card" for fact in self.facts & new.facts)
        if not (self.facts <= new.facts or new.facts <= self.facts):
            # Games from one seed share their cards, and a game that was dealt here has no slips.
            typed = not (self.played or "Seed" in self.headings | new.headings or self.met)
            return typed and same_day and cards >= _DEAL and len(self.facts - new.facts) <= _SLIP
        # A bare result with no date could be part of any game that ever ended so.
        alike = self.entry.day == new.entry.day or (same_day and self.facts == new.facts)
        if alike and not self._differ(new, _OCCASION):
            return True
        return cards >= (_DEAL if self.met or (self.facts != new.facts and not same_day) else _HAND)

    def _differ(self, other: Comparable, keys: Iterable[str]) -> bool:
        both = self.headings.keys() & other.headings.keys()
        return any(self.headings[key] != other.headings[key] for key in both.intersection(keys))


class GameIndex:
    """Filed by the hands dealt, so that a record is compared with few of them."""

    def __init__(self, games: Iterable[Comparable] = ()) -> None:
        self._filed: defaultdict[Fact, list[Comparable]] = defaultdict(list)
        for game in games:
            self.file(game)

    def file(self, game: Comparable) -> None:
        record = game.entry.record
        players = pairing(record.players, record.rules)
        for key in [_opening(record), *(hands_dealt(record) or [f"only {_opening(record)}"])]:
            self._filed[players, key].append(game)

    def like(self, new: Comparable) -> list[Comparable]:
        """Those of the same game, the closest first."""
        record = new.entry.record
        players, hands = pairing(record.players, record.rules), hands_dealt(record)
        keys = [*hands, f"only {_opening(record)}"] if hands else [_opening(record)]
        near = dict.fromkeys(game for key in keys for game in self._filed.get((players, key), ()))
        return sorted(
            (game for game in near if game is not new and game.is_in(new)),
            key=lambda game: (not game.same_day(new), len(game.facts ^ new.facts)),
        )


def pairing(players: Iterable[str], rules: Rules) -> Fact:
    return frozenset(map(name_key, players)), rules.name, rules.target


def hands_dealt(record: Record) -> list[str]:
    """Each whole hand, at its score. The first deal's also stand alone, for a slip in it."""
    starts = [(deal, f"{write_score(tuple(sorted(deal.start)))}:") for deal in record.replayed]
    return [
        start + ranks_of(kept + thrown)
        for deal, start in [*starts, (record.replayed[0], "")]
        for kept, thrown in deal.hands
        if len(kept + thrown) == record.rules.dealt
    ]


def ranks_of(cards: Iterable[Card]) -> str:
    return "".join(sorted(f"{card.rank:x}" for card in cards))


def _opening(record: Record) -> str:
    return write_score(tuple(sorted(record.replayed[0].start)))


def _facts(record: Record) -> Iterator[Fact]:
    """Small enough that a record which grows, or gains its suits, only gains facts."""
    names = [*map(name_key, record.players)]
    for replayed in record.replayed:
        deal, number = replayed.deal, replayed.deal.number
        yield "dealer", number, names[deal.dealer]
        yield from (("score", number, *each) for each in zip(names, deal.score or (), strict=False))
        for name, (kept, thrown) in zip(names, by_player(replayed.hands, deal.dealer), strict=True):
            yield from _cards("card", (number, name), kept + thrown)
            yield from _cards("thrown", (number, name), thrown)
        yield from _cards("card", (number,), filter(None, [deal.cut]))
        yield from _cards("crib", (number,), replayed.crib)
        laid = (step.card.rank for step in deal.play if step.card)
        yield from (("laid", number, *each) for each in enumerate(laid))
        yield from (("corrected", number, *each) for each in deal.corrections)
        yield from (("shown", number, *each) for each in enumerate(deal.show))
    # The result of a game left between deals becomes the score before the next.
    after = record.deals[-1].number + 1 if record.winner is None else "final"
    yield from (("score", after, *each) for each in zip(names, record.result or (), strict=False))


def _cards(kind: str, where: Fact, cards: Iterable[Card]) -> Iterator[Fact]:
    copies: Counter[int] = Counter()
    for card in cards:
        copies[card.rank] += 1
        yield kind, where, card.rank, copies[card.rank]
        if card.suit is not None:
            yield "suit", kind, where, card
