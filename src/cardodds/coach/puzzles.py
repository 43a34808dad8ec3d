"""Dealing positions for drills, and picking those where the choice matters."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from cardodds.cards import PACK
from cardodds.coach.logged_game import LoggedGame
from cardodds.coach.stored_moves import StoredMove, deal_size
from cardodds.coach.terms import YOU
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.contest.players import Bot
from cardodds.cribbage.exact import show
from cardodds.cribbage.play.asking import Question
from cardodds.cribbage.play.rules import CRIB_CARDS, SIX_CARD, Rules, Scores
from cardodds.cribbage.play.seat_view import COUNT, DEAL, DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.cribbage.reviewing.positions import Position

_CANDIDATES = {DISCARD: 12, PEG: 12, COUNT: 4}
_PLAIN = 0.01  # a best choice further ahead than this is no more of a test for it
_POINT = 0.02  # what a point counts for, in a game that has no chance to win


class Start(NamedTuple):
    scores: Scores  # yours first
    dealer: int


def puzzle(kind: str, rng: Random, start: Start | None = None, rules: Rules = SIX_CARD) -> Position:
    """The most telling of several positions."""
    return max(islice(positions(kind, rng, start, rules), _CANDIDATES[kind]), key=at_stake)


def at_stake(position: Position) -> float:
    """What the runner-up loses, and what the choice with the most points in sight does."""
    advice = position.advice()
    if isinstance(advice, Count):
        return len(advice.combinations)
    choices: dict[tuple[int, ...], tuple[int, float]]  # by ranks: points in sight, chance to win
    sign = -1 if position.rules.lowball else 1
    if isinstance(advice, Peg):
        choices = {
            (lay.card.rank,): (sign * lay.points, _worth(lay.win, lay.net))
            for lay in advice.options
        }
    else:
        choices = {
            (ranks := tuple(card.rank for card in each.keep)): (
                sign * show.rank_points(ranks),
                _worth(each.win, -float(each.cost)),
            )
            for each in reversed(advice.options)
        }
    best, second, *_ = sorted((win for _, win in choices.values()), reverse=True)
    return min(best - second, _PLAIN) + best - max(choices.values())[1]


def _worth(win: float | None, points: float) -> float:
    return points * _POINT if win is None else win


def positions(
    kind: str, rng: Random, start: Start | None = None, rules: Rules = SIX_CARD
) -> Iterator[Position]:
    """Endless positions as they come in play, for the first player of `start` if given."""
    while True:
        cards = tuple(rng.sample(PACK, deal_size(rules)))
        if kind == COUNT:
            crib = rng.random() < 0.25
            count = Count(cards[: 1 + (CRIB_CARDS if crib else rules.kept)], crib)
            yield Position.to_count(count, (rules.players - 1) * crib, (), rules)
            continue
        scores, dealer = start or Start(_open_score(rng, rules), 0)
        game = LoggedGame(("",) * rules.players, State(rules, dealer, scores))
        game.make(StoredMove(DEAL, cards))
        bot, found = Bot("fast", rng.getrandbits(48)), []
        while game.wanted in (DISCARD, kind):
            assert game.wanted
            position, wanted = game.position(), not start or game.mover == YOU
            if wanted and position.kind == kind and position.view.has_choice:
                found.append(position)
            game.make(StoredMove(game.wanted, bot.answer(Question.from_state(game.state))))
        if found:
            yield rng.choice(found)


def _open_score(rng: Random, rules: Rules) -> Scores:
    """One from which any side could win."""
    ahead = rng.randrange(rules.target - 4)
    behind = [max(0, ahead - rng.randrange(12)) for _ in range(rules.sides - 1)]
    return tuple(rng.sample([ahead, *behind], rules.sides))
