"""Which card to lay."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import RANKS_ALONE, Cards, check_copies, read_cards
from cardodds.cribbage.advice.games import check_has_chances
from cardodds.cribbage.advice.pegging import other_games, reasons
from cardodds.cribbage.advice.pegging.options import Holding, Lay, Lays, Reply
from cardodds.cribbage.advice.pegging.other_games import Weighed
from cardodds.cribbage.advice.pegging.report import report
from cardodds.cribbage.advice.wording import listed
from cardodds.cribbage.engine.holdings import RANKS_HELD, WITHOUT
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.packed import packed_view
from cardodds.cribbage.play.rules import read_rules
from cardodds.cribbage.play.scores import Score, Standing, read_situation
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.play.sequence import Mark, only, read_marks, readings
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.cribbage.questions import read_cut, read_place, read_seat
from cardodds.errors import AmbiguousError, ImpossibleError, named
from cardodds.probability.runner import choose_seed
from cardodds.results import Report, Result, plural

_LIKELIEST = 5


class Peg(Lays, Result):
    """Your legal cards, best first. There are none when you must say go."""

    table = "options"
    empty = ("card", "count", "points", "reasons", "net")
    exported = (
        *("game", "dealer", "score", "count", "plays", "assumed", "why", "options"),
        *("endings", "holds", "likeliest", "seed"),
    )

    @property
    def why(self) -> str:
        return reasons.why(self)

    @property
    def caveats(self) -> list[str]:
        return [self.assumed] if self.assumed else []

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
    variant: str | None = None,
    players: int = 2,
    lowball: bool = False,
    seat: int | None = None,
    target: int | None = None,
    score: Score | None = None,
    match_points: bool = False,
    seed: int | None = None,
) -> Peg:
    """Rank your legal cards. `kept` is all of them, played or not, and `played` runs from the lead.

    With three or four players, `seat` counts from 1 on the dealer's left. There, and in lowball,
    the other hands are sampled from the `seed`.

    >>> peg("5 6 9 K", dealer=True, played="10").best.card
    Card('5')
    """
    rules = read_rules(variant, players, lowball, target)
    hand, gone = read_cards(kept, "kept"), read_cards("" if thrown is None else thrown, "thrown")
    if len(hand) != rules.kept:
        raise ImpossibleError(
            f"Give all {rules.kept} cards that you kept, played or not; these are {len(hand)}.",
            "kept",
        )
    if len(gone) not in (0, rules.thrown):
        raise ImpossibleError(
            f"You threw {plural(rules.thrown, 'card')}, not {len(gone)}.", "thrown"
        )
    starter = None if cut is None else read_cut(cut, kept)
    elsewhere = (*gone, starter) if starter else gone
    check_copies(hand, "kept")
    check_copies((*hand, *gone), "thrown")
    check_copies((*hand, *elsewhere), "cut")
    if score is not None:
        check_has_chances(rules)
    place = read_place(seat, dealer, pone, players)
    if place is not None:
        dealer, pone = seat == players, None
    elif players > 2 and not read_seat(dealer, pone, default=False):
        raise AmbiguousError(
            t"Say where you sit: {named('seat')} counts from 1 on the dealer's left.", "seat"
        )
    deals, standing = read_situation(score, dealer, pone, match_points, rules.target)
    place = (players - 1) * deals if place is None else place
    start, marks = Play.seen_by(place, hand, elsewhere, rules), read_marks(played, "played", rules)
    play = only(readings(start, marks, "played", partial(_reach_turn, place)), "played")
    known = SeatView.in_play(play, hand, gone, starter, (0,) * rules.sides)
    if standing:  # whose own game may be a shorter one
        known = replace(known, scores=standing[:2], rules=replace(rules, target=HOME))
    advice = advise(known, standing, match_points, choose_seed(seed))
    return replace(advice, assumed=_assumed(play, marks, place))


def advise(
    known: SeatView, standing: Standing | None = None, match_points: bool = False, seed: int = 0
) -> Peg:
    """Advice for the seat to move. Of the other seats it uses only the cards that they laid.

    It goes by points where there is no chance to win.
    """
    rules, play = known.rules, known.play
    standing = standing if rules.has_chances else None
    if rules.is_usual:
        weighed = _weigh(known, bool(standing), match_points)
    elif rules.has_chances:
        weighed = other_games.solved(known, bool(standing), match_points)
    else:
        weighed = other_games.sampled(known, seed)
    chances, nets, wins, matches, prospects = weighed
    if not chances.any():
        raise ImpossibleError("No unseen cards could have made them say go there.", "played")
    holds, left = (chances[:, None] * (WITHOUT >= 0)).sum(0), (known.seat + 1) % rules.players
    need = standing.need if standing else HOME
    options = [
        Lay(
            card,
            turn.total,
            turn.points,
            turn.reasons,
            nets[card.rank],
            wins[card.rank] if wins else None,
            matches[card.rank] if matches else None,
            _replies(after, holds)
            if after.seat == left and not after.is_over and turn.points < need
            else (),
            prospects[card.rank] if prospects else None,
        )
        for card in dict.fromkeys(play.playable)
        for after in [play.after(card)]
        for turn in after.turns[-1:]
    ]
    options.sort(key=lambda lay: (lay.match_points if matches else lay.win, lay.net), reverse=True)
    likeliest = [
        Holding(
            tuple(RANKS_ALONE[rank] for rank in RANKS_HELD[holding] if rank < 13),
            float(chances[holding]),
        )
        for holding in np.argsort(-chances, kind="stable")[:_LIKELIEST]
        if chances[holding] and play.held[left]
    ]
    return Peg(
        known.dealer,
        standing,
        play.count,
        tuple(laid_cards(play.turns)),
        tuple(options),
        dict(zip(RANKS_ALONE, holds.clip(max=1).tolist(), strict=True)),
        tuple(likeliest),
        known,
        None if rules.has_chances else seed,
    )


def _weigh(known: SeatView, to_win: bool, match_points: bool) -> Weighed:
    from cardodds.cribbage.engine.weighing import weigh_cards

    view = packed_view(known)
    nets, chances = weigh_cards(view, None)
    wins, chances = weigh_cards(view, "win") if to_win and chances.any() else (None, chances)
    matches = weigh_cards(view, "match points").worths if wins and match_points else None
    return Weighed(chances, nets, wins, matches)


def _reach_turn(seat: int, play: Play) -> Play:
    """Say the goes that must have come before the question."""
    if not play.held[seat]:
        raise ImpossibleError(
            f"You have laid all {'three' if play.rules.one_count else 'four'} cards."
        )
    while not (play.seat == seat and play.playable) and play.may_go:
        after = play.after(None)
        # Your own go is the advice, unless it ends the count and leaves you the lead.
        if play.seat == seat and (after.seat != seat or after.is_over):
            return play
        play = after
    if play.is_over:
        raise ImpossibleError("The play is over: five-card cribbage has a single count.")
    if play.seat != seat:
        raise ImpossibleError(
            t"It is {play.rules.seat_name(play.seat)}'s turn, not yours: "
            t"add their card to {named('played')}."
        )
    return play


def _assumed(play: Play, marks: Sequence[Mark], seat: int) -> str | None:
    """The goes since the last card that nobody wrote, which may really be cards still to come."""
    written = len([*takewhile(lambda mark: not mark.card, reversed(marks))])
    goes = [*takewhile(lambda turn: not turn.card, reversed(play.turns))][::-1]
    theirs = [turn for turn in goes if turn.seat != seat]
    if not (unsaid := [turn for turn in goes[written:] if turn in theirs[written:]]):
        return None
    who = listed([play.rules.seat_name(turn.seat) for turn in unsaid])
    return (
        f"This assumes that {who} said go on {unsaid[0].total}. "
        "If they have yet to play, add their card first."
    )


def _replies(after: Play, holds: NDArray[np.float64]) -> tuple[Reply, ...]:
    """The next player's cards that would peg at once."""
    from cardodds.cribbage.variants.open_play import points_for

    replies = [
        Reply(RANKS_ALONE[reply], points_for(reply, after.count, after.pile), float(holds[reply]))
        for reply in range(pegging.ceiling(after.count) + 1)
    ]
    hurting = [reply for reply in replies if reply.points and reply.chance]
    return tuple(sorted(hurting, key=lambda reply: -reply.points * reply.chance))
