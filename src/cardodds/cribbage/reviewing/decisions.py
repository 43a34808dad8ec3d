"""Finding the decisions of a deal that its record holds enough to judge."""

from collections.abc import Container, Iterator
from dataclasses import replace

from cardodds.cards import Card
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play.rules import ShowPoints
from cardodds.cribbage.play.suits import in_order
from cardodds.cribbage.records.model import by_seat, from_the
from cardodds.cribbage.records.replay import Replayed
from cardodds.cribbage.reviewing.grading import Decision, grade, grade_count
from cardodds.cribbage.reviewing.positions import Position


def decisions_in(
    deal: Replayed,
    match_points: bool = False,
    players: Container[int] = range(4),
    right_counts: bool = False,
) -> Iterator[Decision]:
    """Throws, cards laid where there was a choice of rank, and counts that were wrong."""
    number, sitting = deal.deal.number, by_seat(range(deal.rules.players), deal.deal.dealer)
    for position, cards in _choices(deal):
        if (player := sitting[position.seat]) in players:
            yield replace(grade(position, cards, match_points), deal=number, player=player)
    for position, count, shown in _counts(deal, right_counts):
        if (player := sitting[position.seat]) in players:
            decision = grade_count(position, count, shown, match_points)
            yield replace(decision, deal=number, player=player)


def positions_in(deal: Replayed, player: int, right_counts: bool = False) -> Iterator[Position]:
    """Those of a player's decisions, without the work of grading them."""
    choices = [position for position, _ in _choices(deal)]
    counts = [position for position, _, _ in _counts(deal, right_counts)]
    sitting = by_seat(range(deal.rules.players), deal.deal.dealer)
    return (each for each in choices + counts if sitting[each.seat] == player)


def _counts(deal: Replayed, right_too: bool) -> Iterator[tuple[Position, Count, ShowPoints]]:
    for place, (scores, shown) in enumerate(zip(deal.shows, deal.deal.show, strict=False)):
        seat, count = deal.rules.show_order[place], deal.count(place)
        wrong = shown.muggins or shown.claimed not in (None, shown.points)
        if count and (wrong or (right_too and shown.points == count.total)):
            own_first = from_the(scores, seat)
            yield Position.to_count(count, seat, own_first, deal.rules), count, shown


def _choices(deal: Replayed) -> Iterator[tuple[Position, tuple[Card, ...]]]:
    for view, (kept, thrown) in zip(deal.throws, deal.hands, strict=True):
        if (len(kept), len(thrown)) == (deal.rules.kept, deal.rules.thrown):
            yield Position.of(view), in_order(thrown)
    for view, card in deal.lays:
        if len(view.kept) == deal.rules.kept and view.has_choice:
            yield Position.of(view), (card,)
