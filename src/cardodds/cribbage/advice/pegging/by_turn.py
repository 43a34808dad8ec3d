"""Where in the play one card gains on another: the gap in points, shared out among the turns."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cardodds.cards import RANKS_ALONE
from cardodds.cribbage.advice.pegging.options import Lay, Lays
from cardodds.cribbage.advice.wording import any_of
from cardodds.cribbage.engine.sequel import Sequel
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.play import pegging
from cardodds.results import percent, points

_MOST = 2 / 3  # of the gap, which a reason must account for
_POINTS = np.arange(16)
_PLACES = ("first", "second", "third", "last")


class Gain(NamedTuple):
    """What one turn adds to the gap between two cards."""

    points: float
    ours: bool
    words: str


def causes(lays: Lays, best: Lay, other: Lay) -> str:
    """The largest gains, until they make up most of the gap, and any larger loss."""
    ranked, found, total = sorted(gains(lays, best, other, None), reverse=True), [], 0.0
    for gain in ranked:
        found.append(gain.words)
        if (total := total + gain.points) >= _MOST * (best.net - other.net):
            break
    reason = "; and ".join(found)
    if -ranked[-1].points > max(best.net - other.net, 0.05):
        return f"{reason}. That is worth more than what it gives up: {ranked[-1].words}"
    return reason


def one_sided(lays: Lays, best: Lay, other: Lay) -> str:
    """A card can win more games by scoring more, or by giving less away, whatever it nets."""
    parts = sorted(gains(lays, best, other, "win"), reverse=True)
    scoring, denying = (sum(g.points for g in parts if g.ours == ours) for ours in (True, False))
    if max(scoring, denying) < 0.02:
        return ""
    return next(gain.words for gain in parts if gain.ours == (scoring > denying))


def gains(lays: Lays, best: Lay, other: Lay, aim: Aim | None) -> Iterator[Gain]:
    """They add up to the gap in what the two cards net, when later cards are laid for that aim."""
    lays_and_sequels = [(lay, lays.sequel(lay, aim)) for lay in (best, other)]
    for seat in (lays.view.seat, 1 - lays.view.seat):
        ours, laid = seat == lays.view.seat, 4 - pegging.held(lays.view.position, seat)
        for place in range(laid, 4):
            pegged = [_pegged(sequel, seat, place) for _, sequel in lays_and_sequels]
            order = -1 if pegged[1] > pegged[0] else 1
            (lay, sequel), (lesser, _) = lays_and_sequels[::order]
            most, least = pegged[::order]
            if most == least:
                continue
            card = f"{'your' if ours else 'their'} {_PLACES[place]} card"
            words = (
                f"{lay.card.face} takes {' and '.join(lay.reasons)} now"
                if ours and place == laid
                else f"after {lay.card.face} {'their reply' if place == laid else card} pegs "
                f"{points(most)} on average, against {points(least)} after {lesser.card.face}, "
                f"{_chief_line(sequel, seat, place, ours)}"
            )
            yield Gain((pegged[0] - pegged[1]) * (1 if ours else -1), ours, words)
    yield from _goes(lays, lays_and_sequels)


def _goes(lays: Lays, sequels: list[tuple[Lay, Sequel]]) -> Iterator[Gain]:
    for seat, who in ((lays.view.seat, "you"), (1 - lays.view.seat, "they")):
        (one, first), (two, second) = ((lay.card.face, s.goes[seat]) for lay, s in sequels)
        words = (
            f"after {one} {who} peg {points(first)} for goes and the last card, "
            f"against {points(second)} after {two}"
        )
        yield Gain(float(first - second) * (1 if who == "you" else -1), who == "you", words)


def _pegged(sequel: Sequel, seat: int, place: int) -> float:
    return float(sequel.cards[seat, place].sum((0, 1)) @ _POINTS)


def _chief_line(sequel: Sequel, seat: int, place: int, ours: bool) -> str:
    """The score that makes up most of a turn's points, with the ranks that lead to it alike."""
    chances = sequel.cards[seat, place]  # by the rank before, the rank and its points
    if ours:
        rank, pegs = np.unravel_index((chances.sum(0) * _POINTS).argmax(), chances.shape[1:])
        by_rank, cards = chances[:, rank, pegs], f"your {RANKS_ALONE[rank].face} on"
    else:
        pegs = (chances.sum((0, 1)) * _POINTS).argmax()
        by_rank, cards = chances[:, :, pegs].sum(0), ""
    ranks = np.flatnonzero(by_rank >= by_rank.sum() / 20)
    line = f"{cards} {any_of(ranks.tolist())}".strip()
    return f"chiefly {pegs} for {line} ({percent(by_rank[ranks].sum(), 0)} of the time)"
