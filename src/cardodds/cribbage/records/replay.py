"""Playing a record through: who laid each card, what it pegged, and the score at every moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardodds.cards import Card, check_copies
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.exact import show
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.play.sequence import Mark, Play, only, readings
from cardodds.cribbage.play.tallying import go_is_called, laid_cards
from cardodds.cribbage.records.model import Deal, Hand, Record, Scores, Shown, at_line, swapped
from cardodds.errors import AmbiguousError, ImpossibleError

SHOWERS = (PONE, DEALER, DEALER)  # whose pone's hand, the dealer's hand and the crib are


class Moment(NamedTuple):
    """A turn of the play, or a show, by its place; and the scores before it, by seat."""

    place: int
    scores: Scores


@dataclass
class Replayed:
    """A deal with all that follows from what was written. Only `start` and `end` go by player."""

    deal: Deal
    target: int
    start: Scores
    hands: tuple[Hand, Hand]
    crib: tuple[Card, ...]
    play: Play
    lays: list[Moment] = field(default_factory=list)
    shows: list[Moment] = field(default_factory=list)
    pegged: Scores = (0, 0)  # after the last card written
    counted: Scores | None = None  # after the show, if the record holds enough to count it
    end: Scores | None = None  # as written, or else as counted
    notes: list[str] = field(default_factory=list)

    @property
    def shown_cards(self) -> tuple[tuple[Card, ...], ...]:
        """What is known of pone's hand, the dealer's and the crib."""
        return (*(hand.kept if len(hand.kept) <= 4 else () for hand in self.hands), self.crib)

    @property
    def played_out(self) -> bool:
        return pegging.is_over(self.play.position) or self.target in self.pegged

    def count(self, place: int) -> Count | None:
        cards, cut = self.shown_cards[place], self.deal.cut
        return Count((*cards, cut), place == 2) if cut and len(cards) == 4 else None


def replay(record: Record) -> tuple[Replayed, ...]:
    deals: list[Replayed] = []
    for deal in record.deals:
        before = deals[-1] if deals and deals[-1].deal.number == deal.number - 1 else None
        start = deal.score or (before.end if before else (0, 0) if deal.number == 1 else None)
        with at_line(deal.lines.get("deal")):
            if start is None:
                raise AmbiguousError(
                    f"Write the score before deal {deal.number}: the cards so far don't give it."
                )
            if record.target in start:
                raise ImpossibleError(f"The game was won before deal {deal.number}.")
        if before:
            before.end = start
        deals.append(_replay(deal, start, record.target))
        if before and before.deal.dealer == deal.dealer:
            deals[-1].notes.append(f"{record.players[deal.dealer]} deals twice running.")
    deals[-1].end = record.result or deals[-1].end
    return tuple(deals)


def _replay(deal: Deal, start: Scores, target: int) -> Replayed:
    seen = [deal.cut] if deal.cut else []
    for player in sorted(range(2), key=lambda player: deal.lines.get(f"hand {player}", 0)):
        seen += [*deal.hands[player].kept, *deal.hands[player].thrown]
        with at_line(deal.lines.get(f"hand {player}")):
            check_copies(seen[bool(deal.cut) :])
    with at_line(deal.lines.get("cut")):
        check_copies(seen)
    hands = swapped(deal.hands, deal.dealer)
    with at_line(deal.lines.get("crib")):
        hands, crib = _with_crib(hands, deal.crib)
        elsewhere = (*crib, deal.cut) if deal.cut else crib
        check_copies((*hands[PONE].kept, *hands[DEALER].kept, *elsewhere))
    with at_line(deal.lines.get("play")):
        play = _read_play(deal, Play(tuple(hand.kept for hand in hands), elsewhere))
    pone, dealer = (
        hand._replace(kept=(*play.laid(seat), *play.hands[seat])) for seat, hand in enumerate(hands)
    )
    replayed = Replayed(deal, target, start, (pone, dealer), crib, play)
    _peg(replayed)
    _show(replayed)
    return replayed


def _with_crib(
    hands: tuple[Hand, Hand], crib: Sequence[Card]
) -> tuple[tuple[Hand, Hand], tuple[Card, ...]]:
    """The crib's cards from both sources. With one throw known, the rest are the other's."""
    rest, thrown = [*crib], [card for hand in hands for card in hand.thrown]
    for place in sorted(range(len(thrown)), key=lambda place: (thrown[place] not in crib, place)):
        card = thrown[place]
        alike = [
            other
            for other in rest
            if other.rank == card.rank and (other == card or None in (other.suit, card.suit))
        ]
        if alike:
            rest.remove(same := card if card in alike else alike[0])
            thrown[place] = min(card, same)  # the one with a suit
    if len(thrown) + len(rest) > 4:
        raise ImpossibleError("The crib doesn't hold the cards that were thrown to it.")
    pone, dealer = (
        hand._replace(thrown=(*hand.thrown, *rest))
        if len(other.thrown) == 2 and len(hand.kept) <= 4
        else hand
        for hand, other in (hands, hands[::-1])
    )
    return (pone, dealer), (*thrown, *rest)


def _read_play(deal: Deal, start: Play) -> Play:
    if not deal.play:
        return start
    if max(map(len, start.hands)) > 4:
        raise AmbiguousError("Say which two of the six were thrown, like 2-5-J-K (8-9).")
    # Here a wrong call stands, as it did at the table, and is pointed out later.
    play = only(readings(start, [Mark(step.card, step.seat) for step in deal.play], "file"), "file")
    # The record may stop at the go that won the game, or before anyone said go.
    while play.may_go and (
        len(play.hands[play.seat]) == pegging.held(play.position, play.seat)
        or go_is_called(play, deal.play)
    ):
        play = play.go()
    return play


def _peg(replayed: Replayed) -> None:
    deal, target, turns = replayed.deal, replayed.target, replayed.play.turns
    scores = swapped(replayed.start, deal.dealer)
    scores = pegged(scores, DEALER, show.heels(deal.cut.rank) if deal.cut else 0, target)
    places = [place for place, turn in enumerate(turns) if turn.card]
    steps = [step for step in deal.play if step.card]
    for place, laid, step in zip(places, laid_cards(turns), steps, strict=True):
        if target in scores:
            break
        replayed.lays.append(Moment(place, scores))
        points = laid.points if step.points is None else step.points
        scores = pegged(scores, turns[place].seat, points, target)
        # A card that wins the game needs no go after it.
        enough = target in scores and points < laid.points
        if step.total not in (None, laid.count) or (points != laid.points and not enough):
            written = step.total if step.points is None else f"{step.total}-{step.points}"
            replayed.notes.append(
                f"{laid.card.face} is called as ({written}), "
                f"but it makes {laid.count} and pegs {laid.points}."
            )
    replayed.pegged = scores


def _show(replayed: Replayed) -> None:
    if not replayed.played_out:
        return
    scores, written, target = replayed.pegged, replayed.deal.show, replayed.target
    for place, seat in enumerate(SHOWERS):
        if target in scores:
            break
        if place < len(written):
            shown = written[place]
        elif count := replayed.count(place):
            shown = Shown(count.total)
        else:
            return
        replayed.shows.append(Moment(place, scores))
        scores = after_show(scores, seat, shown, target)
    replayed.counted = replayed.end = swapped(scores, replayed.deal.dealer)


def pegged(scores: Scores, seat: int, points: int, target: int) -> Scores:
    """Nobody pegs once the game is won."""
    if target in scores:
        return scores
    moved = min(scores[seat] + points, target)
    return (scores[PONE], moved) if seat == DEALER else (moved, scores[DEALER])


def after_show(scores: Scores, seat: int, shown: Shown, target: int) -> Scores:
    return pegged(pegged(scores, seat, shown.points, target), 1 - seat, shown.muggins, target)
