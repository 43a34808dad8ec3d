"""Finding the decisions of a deal that its record holds enough to judge."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from cardodds.cards import Card
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.sequence import Play
from cardodds.cribbage.records.model import Scores, Shown, swapped
from cardodds.cribbage.records.replay import SHOWERS, Replayed
from cardodds.cribbage.reviewing.grading import Decision, grade, grade_count
from cardodds.cribbage.reviewing.positions import COUNT, DISCARD, PEG, Position


def decisions_in(
    deal: Replayed,
    match_points: bool = False,
    players: Collection[int] = (0, 1),
    right_counts: bool = False,
) -> Iterator[Decision]:
    """Throws, cards laid where there was a choice of rank, and counts that were wrong."""
    number, sitting = deal.deal.number, swapped((0, 1), deal.deal.dealer)
    for position, cards in (*_throws(deal), *_lays(deal)):
        if (player := sitting[position.dealer]) in players:
            yield replace(grade(position, cards, match_points), deal=number, player=player)
    for position, count, shown in _counts(deal, right_counts):
        if (player := sitting[position.dealer]) in players:
            decision = grade_count(position, count, shown, match_points)
            yield replace(decision, deal=number, player=player)


def positions_in(deal: Replayed, player: int, right_counts: bool = False) -> Iterator[Position]:
    """Those of a player's decisions, without the work of grading them."""
    choices = [position for position, _ in (*_throws(deal), *_lays(deal))]
    counts = [position for position, _, _ in _counts(deal, right_counts)]
    return (each for each in choices + counts if each.dealer == (player == deal.deal.dealer))


def _counts(deal: Replayed, right_too: bool) -> Iterator[tuple[Position, Count, Shown]]:
    for (place, scores), shown in zip(deal.shows, deal.deal.show, strict=False):
        seat, count = SHOWERS[place], deal.count(place)
        wrong = shown.muggins or shown.claimed not in (None, shown.points)
        if count and (wrong or (right_too and shown.points == count.total)):
            position = Position(
                *(COUNT, bool(seat), _in_order(count.cards), _own_first(scores, seat)),
                cut=count.cut,
                crib=count.crib,
                target=deal.target,
            )
            yield position, count, shown


def _throws(deal: Replayed) -> Iterator[tuple[Position, tuple[Card, ...]]]:
    scores = swapped(deal.start, deal.deal.dealer)
    for seat, (kept, thrown) in enumerate(deal.hands):
        if len(kept) == 4 and len(thrown) == 2:
            six, score = _in_order((*kept, *thrown)), _own_first(scores, seat)
            yield Position(DISCARD, bool(seat), six, score, target=deal.target), _in_order(thrown)


def _lays(deal: Replayed) -> Iterator[tuple[Position, tuple[Card, ...]]]:
    turns = deal.play.turns
    for place, scores in deal.lays:
        seat, card, before, *_ = turns[place]
        (kept, thrown), ceiling = deal.hands[seat], pegging.ceiling(before)
        held = kept[4 - pegging.held(before, seat) :]  # a keep runs in the order laid
        if (
            card
            and len(kept) == 4
            and len({each.rank for each in held if each.rank <= ceiling}) > 1
        ):
            position = Position(
                *(PEG, bool(seat), _in_order(kept), _own_first(scores, seat)),
                *(_in_order(thrown) if len(thrown) == 2 else (), deal.deal.cut),
                str(Play(turns=turns[:place])),
                target=deal.target,
            )
            yield position, (card,)


def _own_first(scores: Scores, seat: int) -> Scores:
    return scores[seat], scores[1 - seat]


def _in_order(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card.rank, card)))
