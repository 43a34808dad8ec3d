"""Which card to lay."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import RANKS_ALONE, Cards, check_copies, read_cards
from cardodds.cribbage.advice.pegging import reasons
from cardodds.cribbage.advice.pegging.options import Holding, Lay, Lays, Reply
from cardodds.cribbage.advice.pegging.report import report
from cardodds.cribbage.engine.holdings import RANKS_HELD, WITHOUT
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.packed import packed_view
from cardodds.cribbage.play.rules import SEATS
from cardodds.cribbage.play.scores import Score, Standing, read_situation
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.play.sequence import only, read_marks, readings
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.cribbage.questions import read_cut
from cardodds.errors import ImpossibleError, named
from cardodds.results import Report, Result

_LIKELIEST = 5


class Peg(Lays, Result):
    """Your legal cards, best first. There are none when you must say go."""

    table = "options"
    empty = ("card", "count", "points", "reasons", "net")
    exported = (
        *("dealer", "score", "count", "plays", "why", "options"),
        *("endings", "holds", "likeliest"),
    )

    @property
    def why(self) -> str:
        return reasons.why(self)

    def report(self) -> Report:
        return report(self)


def peg(
    kept: Cards,
    dealer: bool | None = None,
    *,
    pone: bool | None = None,
    played: Cards = "",
    cut: Cards | None = None,
    thrown: Cards | None = None,
    score: Score | None = None,
    match_points: bool = False,
) -> Peg:
    """Rank your legal cards. `kept` is all four, and `played` runs from pone's lead.

    >>> peg("5 6 9 K", dealer=True, played="10").best.card
    Card('5')
    """
    hand, gone = read_cards(kept, "kept"), read_cards("" if thrown is None else thrown, "thrown")
    if len(hand) != 4:
        raise ImpossibleError(
            f"Give all 4 cards that you kept, played or not; these are {len(hand)}.", "kept"
        )
    if len(gone) not in (0, 2):
        raise ImpossibleError(f"You threw 2 cards, not {len(gone)}.", "thrown")
    starter = None if cut is None else read_cut(cut, kept)
    elsewhere = (*gone, starter) if starter else gone
    check_copies(hand, "kept")
    check_copies((*hand, *gone), "thrown")
    check_copies((*hand, *elsewhere), "cut")
    deals, standing = read_situation(score, dealer, pone, match_points)
    start, marks = Play.seen_by(int(deals), hand, elsewhere), read_marks(played, "played")
    play = only(readings(start, marks, "played", partial(_reach_turn, int(deals))), "played")
    known = SeatView.in_play(play, hand, gone, starter, standing[:2] if standing else (0, 0))
    return advise(known, standing, match_points)


def advise(known: SeatView, standing: Standing | None = None, match_points: bool = False) -> Peg:
    """Advice for the seat to move. Of the other seat it uses only the cards that they laid."""
    from cardodds.cribbage.engine.weighing import weigh_cards

    play, view = known.play, packed_view(known)
    position = view.position
    nets, chances = weigh_cards(view, None)
    if not chances.any():
        raise ImpossibleError("No unseen cards could have made them say go there.", "played")
    wins, chances = weigh_cards(view, "win") if standing else (None, chances)
    matches = weigh_cards(view, "match points").worths if match_points else None
    holds = chances @ (WITHOUT >= 0)
    options = [
        Lay(
            card,
            turn.total,
            turn.points,
            turn.reasons,
            nets[card.rank],
            wins[card.rank] if wins else None,
            matches[card.rank] if matches else None,
            _replies(position, card.rank, holds),
        )
        for card in dict.fromkeys(play.playable)
        for turn in play.after(card).turns[-1:]
    ]
    options.sort(key=lambda lay: (lay.match_points if matches else lay.win, lay.net), reverse=True)
    likeliest = [
        Holding(
            tuple(RANKS_ALONE[rank] for rank in RANKS_HELD[holding] if rank < 13),
            float(chances[holding]),
        )
        for holding in np.argsort(-chances, kind="stable")[:_LIKELIEST]
        if chances[holding] and pegging.held(position, 1 - play.seat)
    ]
    return Peg(
        bool(play.seat),
        standing,
        pegging.count(position),
        tuple(laid_cards(play.turns)),
        tuple(options),
        dict(zip(RANKS_ALONE, holds.clip(max=1).tolist(), strict=True)),
        tuple(likeliest),
        view,
    )


def _reach_turn(seat: int, play: Play) -> Play:
    """Say the goes that must have come before the question."""
    if not play.held[seat]:
        raise ImpossibleError("You have laid all four cards.")
    while not (play.seat == seat and play.playable) and play.may_go:
        after = play.after(None)
        # Your own go is the advice, unless it ends the count and leaves you the lead.
        if play.seat == seat and after.seat != seat:
            return play
        play = after
    if play.seat != seat:
        raise ImpossibleError(
            t"It is {SEATS[play.seat]}'s turn, not yours: add their card to {named('played')}."
        )
    return play


def _replies(position: int, rank: int, holds: NDArray[np.float64]) -> tuple[Reply, ...]:
    after = pegging.step(position, rank)[0]
    if pegging.turn(after) == pegging.turn(position):
        return ()
    replies = [
        Reply(RANKS_ALONE[reply], pegging.card_points(after, reply), float(holds[reply]))
        for reply in range(pegging.ceiling(after) + 1)
    ]
    hurting = [reply for reply in replies if reply.points and reply.chance]
    return tuple(sorted(hurting, key=lambda reply: -reply.points * reply.chance))
