"""Deals as text, which `reading` gives back unchanged."""

from collections.abc import Iterator, Sequence

from cardodds.cards import Card
from cardodds.cribbage.play.rules import CRIB_CARDS, SEATS, Rules, Scores, ShowPoints
from cardodds.cribbage.play.sequence import Mark
from cardodds.cribbage.records.model import Deal, Hand


def write_score(score: Scores, dealer: int | None = None) -> str:
    return "-".join(f"{points}{'*' * (player == dealer)}" for player, points in enumerate(score))


def write_deal(deal: Deal, players: Sequence[str], rules: Rules) -> Iterator[str]:
    # Partners share a score, so a star on it wouldn't say which of them deals.
    star = deal.dealer if deal.score and rules.sides == rules.players else None
    yield f"Deal {deal.number}" + (f": {write_score(deal.score, star)}" if deal.score else "")
    for player, hand in enumerate(deal.hands):
        starred = player == deal.dealer and star is None
        yield f"{players[player]}{'*' * starred}: {_hand(hand, rules)}"
    if deal.cut:
        yield f"Cut: {_card(deal.cut)}"
    if deal.play:
        yield f"Play: {' '.join(map(_step, deal.play))}"
    for laid, score in deal.corrections:
        yield f"Corrected: {write_score(score)} after {f'card {laid}' if laid else 'the cut'}"
    if deal.crib:
        yield f"Crib: {_group(deal.crib, CRIB_CARDS)}"
    if deal.show:
        yield f"Show: {', '.join(map(_shown, deal.show))}"
    yield from (f"# {comment}" for comment in deal.comments)


def _card(card: Card) -> str:
    return str(card).replace("T", "10")


def _group(cards: Sequence[Card], size: int) -> str:
    return "-".join([*map(_card, cards), *"?" * (size - len(cards))])


def _hand(hand: Hand, rules: Rules) -> str:
    thrown = f" ({_group(hand.thrown, rules.thrown)})" if hand.thrown else ""
    return _group(hand.kept, rules.kept) + thrown


def _step(step: Mark) -> str:
    seat = "" if step.seat is None else f"{SEATS[bool(step.seat)]}:"
    call = "-".join(str(part) for part in (step.total, step.points) if part is not None)
    return f"{seat}{_card(step.card) if step.card else 'go'}{f' ({call})' if call else ''}"


def _shown(shown: ShowPoints) -> str:
    said = [f"claimed {shown.claimed}"] * (shown.claimed is not None)
    said += [f"muggins {shown.muggins}"] * bool(shown.muggins)
    return f"{shown.points} ({', '.join(said)})" if said else str(shown.points)
