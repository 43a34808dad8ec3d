"""Playing a record through: who laid each card, what it pegged, and the score at every moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardodds.cards import Card, check_copies
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.play import moves
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.rules import CRIB_CARDS, Rules, Scores
from cardodds.cribbage.play.seat_view import COUNT, SeatView
from cardodds.cribbage.play.sequence import Mark, only, readings
from cardodds.cribbage.play.state import State
from cardodds.cribbage.play.suits import paired
from cardodds.cribbage.play.tallying import go_is_called, laid_cards
from cardodds.cribbage.records.model import Deal, Hand, at_line, by_player, by_seat
from cardodds.cribbage.records.notation import unparted
from cardodds.errors import AmbiguousError, ImpossibleError


class Moment(NamedTuple):
    """A card, and what its player could see before laying it."""

    view: SeatView
    card: Card


@dataclass
class Replayed:
    """A deal with all that follows from what was written.

    `start`, `counted` and `end` are in the players' order, and the rest from the dealer's left.
    """

    deal: Deal
    rules: Rules
    start: Scores
    hands: tuple[Hand, ...]
    crib: tuple[Card, ...]
    play: Play
    throws: list[SeatView] = field(default_factory=list)
    lays: list[Moment] = field(default_factory=list)
    shows: list[Scores] = field(default_factory=list)  # before each
    pegged: Scores = (0, 0)  # after the last card written
    counted: Scores | None = None  # after the show, if the record holds enough to count it
    end: Scores | None = None  # as written, or else as counted
    notes: list[str] = field(default_factory=list)

    @property
    def shown_cards(self) -> tuple[tuple[Card, ...], ...]:
        """What is known of each hand and the crib."""
        keeps = (hand.kept if len(hand.kept) <= self.rules.kept else () for hand in self.hands)
        return (*keeps, self.crib)

    @property
    def played_out(self) -> bool:
        return self.play.is_over or self.rules.target in self.pegged

    def count(self, place: int) -> Count | None:
        cards, cut = self.shown_cards[place], self.deal.cut
        crib = place == self.rules.players
        whole = len(cards) == (CRIB_CARDS if crib else self.rules.kept)
        return Count((*cards, cut), crib) if cut and whole else None


def replay(
    written: Sequence[Deal], rules: Rules, players: Sequence[str], result: Scores | None
) -> tuple[Replayed, ...]:
    deals: list[Replayed] = []
    for deal in written:
        before = deals[-1] if deals and deals[-1].deal.number == deal.number - 1 else None
        start = deal.score or (before.end if before else None)
        if deal.number == 1 and not any(start or ()):
            start = State(rules, deal.dealer).scores  # with any points for last
        with at_line(deal.lines.get("deal")):
            if start is None:
                raise AmbiguousError(
                    f"Write the score before deal {deal.number}: the cards so far don't give it."
                )
            if rules.target in start:
                raise ImpossibleError(f"The game was won before deal {deal.number}.")
        if before:
            before.end = start
        deals.append(_replay(deal, start, rules))
        if before and before.deal.dealer == deal.dealer:
            deals[-1].notes.append(f"The dealer is the same twice running: {players[deal.dealer]}.")
    deals[-1].end = result or deals[-1].end
    return tuple(deals)


def _replay(deal: Deal, start: Scores, rules: Rules) -> Replayed:
    seen = [deal.cut] if deal.cut else []
    for player in sorted(
        range(rules.players), key=lambda player: deal.lines.get(f"hand {player}", 0)
    ):
        seen += [*deal.hands[player].kept, *deal.hands[player].thrown]
        with at_line(deal.lines.get(f"hand {player}")):
            check_copies(seen[bool(deal.cut) :])
    with at_line(deal.lines.get("cut")):
        check_copies(seen)
    hands = by_seat(deal.hands, deal.dealer)
    with at_line(deal.lines.get("crib")):
        hands, crib = _with_crib(hands, deal.crib, rules)
        elsewhere = (*crib, deal.cut) if deal.cut else crib
        check_copies((*(card for hand in hands for card in hand.kept), *elsewhere))
    with at_line(deal.lines.get("play")):
        play = _read_play(deal, Play([hand.kept for hand in hands], elsewhere, rules))
    hands = tuple(
        hand._replace(kept=(*play.laid(seat), *play.hands[seat])) for seat, hand in enumerate(hands)
    )
    replayed = Replayed(deal, rules, start, hands, crib, play)
    state = State(
        rules, rules.players - 1, by_seat(start, deal.dealer)
    )  # so that players are seats
    _deal(replayed, state)
    _peg(replayed, state)
    _show(replayed, state)
    return replayed


def _with_crib(
    hands: tuple[Hand, ...], crib: Sequence[Card], rules: Rules
) -> tuple[tuple[Hand, ...], tuple[Card, ...]]:
    """The crib's cards from both sources. Where only one throw is unknown, the rest are that."""
    thrown, rest = paired((card for hand in hands for card in hand.thrown), crib)
    if len(thrown) + len(rest) > CRIB_CARDS:
        raise ImpossibleError("The crib doesn't hold the cards that were thrown to it.")
    hands = tuple(
        hand._replace(thrown=(*hand.thrown, *rest))
        if len(thrown) - len(hand.thrown) + rules.thrown == CRIB_CARDS
        and len(hand.kept) <= rules.kept
        else hand
        for hand in hands
    )
    return hands, (*thrown, *rest)


def _read_play(deal: Deal, start: Play) -> Play:
    if not deal.play:
        return start
    if max(map(len, start.hands)) > start.rules.kept:
        raise AmbiguousError(f"Say which cards were thrown. {unparted(start.rules)}")
    # Here a wrong call stands, as it did at the table, and is pointed out later.
    play = only(readings(start, [Mark(step.card, step.seat) for step in deal.play], "file"), "file")
    # The record may stop at the go that won the game, or before anyone said go.
    while play.must_go or (play.may_go and go_is_called(play, deal.play)):
        play.go()
    return play


def _deal(replayed: Replayed, state: State) -> None:
    def padded(cards: tuple[Card, ...], size: int) -> moves.Dealt:
        return (*cards, *[None] * (size - len(cards)))

    rules, hands = replayed.rules, replayed.hands
    dealt = tuple(padded(kept + thrown, rules.dealt) for kept, thrown in hands)
    state.apply(moves.Deal(dealt, padded((), rules.from_the_pack)))
    for hand in hands:
        replayed.throws.append(state.view())
        state.apply(moves.Throw(padded(hand.thrown, rules.thrown)))
    state.apply(moves.Cut(replayed.deal.cut))


def _peg(replayed: Replayed, state: State) -> None:
    turns, marks = replayed.play.turns, (mark for mark in replayed.deal.play if mark.card)
    cards, called = zip(laid_cards(turns), marks, strict=True), None
    for turn in turns:
        if state.winner is not None:
            break
        if not turn.card:
            state.apply(moves.Go(None if called is None else 0))  # a call includes its go
            continue
        _correct(replayed, state)
        if state.winner is not None:
            break
        laid, mark = next(cards)
        replayed.lays.append(Moment(state.view(), turn.card))
        state.apply(moves.Lay(turn.card, called := mark.points))
        points = laid.points if called is None else called
        # A card that wins the game needs no go after it.
        enough = state.winner is not None and points < laid.points
        if mark.total not in (None, laid.count) or (points != laid.points and not enough):
            written = mark.total if called is None else f"{mark.total}-{called}"
            replayed.notes.append(
                f"{laid.card.face} is called as ({written}), "
                f"but it makes {laid.count} and pegs {laid.points}."
            )
    _correct(replayed, state)
    replayed.pegged = state.scores


def _correct(replayed: Replayed, state: State) -> None:
    deal = replayed.deal
    for laid, score in deal.corrections:
        if laid > (written := sum(mark.card is not None for mark in deal.play)):
            with at_line(deal.lines.get("correction")):
                raise ImpossibleError(f"There is no card {laid}: the play has {written}.")
        if laid == len(replayed.lays):
            state.apply(moves.Correct(by_seat(score, deal.dealer)))


def _show(replayed: Replayed, state: State) -> None:
    written = replayed.deal.show
    while state.phase == COUNT and state.winner is None:
        if (place := state.shows) < len(written):
            show = moves.Show(pegged=written[place])
        elif count := replayed.count(place):
            show = moves.Show(cards=count.cards)
        else:
            return
        replayed.shows.append(state.scores)
        state.apply(show)
    if replayed.played_out:
        replayed.counted = replayed.end = by_player(state.scores, replayed.deal.dealer)
