"""Deals as text, which `reading` gives back unchanged."""

from collections.abc import Iterator, Sequence

from cardodds.cards import Card
from cardodds.cribbage.play.rules import SEATS, Scores, ShowPoints
from cardodds.cribbage.play.sequence import Mark
from cardodds.cribbage.records.model import Deal, Hand


def write_score(score: Scores, dealer: int | None = None) -> str:
    return "-".join(f"{points}{'*' * (player == dealer)}" for player, points in enumerate(score))


def write_deal(deal: Deal, players: Sequence[str]) -> Iterator[str]:
    yield f"Deal {deal.number}" + (
        f": {write_score(deal.score, deal.dealer)}" if deal.score else ""
    )
    for player, hand in enumerate(deal.hands):
        starred = player == deal.dealer and not deal.score
        yield f"{players[player]}{'*' * starred}: {_hand(hand)}"
    if deal.cut:
        yield f"Cut: {_card(deal.cut)}"
    if deal.play:
        yield f"Play: {' '.join(map(_step, deal.play))}"
    if deal.crib:
        yield f"Crib: {_group(deal.crib, 4)}"
    if deal.show:
        yield f"Show: {', '.join(map(_shown, deal.show))}"
    yield from (f"# {comment}" for comment in deal.comments)


def _card(card: Card) -> str:
    return str(card).replace("T", "10")


def _group(cards: Sequence[Card], size: int) -> str:
    return "-".join([*map(_card, cards), *"?" * (size - len(cards))])


def _hand(hand: Hand) -> str:
    return _group(hand.kept, 4) + (f" ({_group(hand.thrown, 2)})" if hand.thrown else "")


def _step(step: Mark) -> str:
    seat = "" if step.seat is None else f"{SEATS[step.seat]}:"
    call = "-".join(str(part) for part in (step.total, step.points) if part is not None)
    return f"{seat}{_card(step.card) if step.card else 'go'}{f' ({call})' if call else ''}"


def _shown(shown: ShowPoints) -> str:
    if shown.claimed is not None:
        return f"{shown.points} (claimed {shown.claimed})"
    return f"{shown.points} (muggins {shown.muggins})" if shown.muggins else str(shown.points)
