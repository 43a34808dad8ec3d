"""Dealing positions for drills, and picking those where the choice matters."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from cardodds.cards import PACK
from cardodds.coach.logged_game import YOU, LoggedGame, StoredMove
from cardodds.cribbage.advice.pegging.laying import Peg
from cardodds.cribbage.analysis.counting import Count
from cardodds.cribbage.contest.players import Bot
from cardodds.cribbage.exact import show
from cardodds.cribbage.play.asking import Question
from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.scores import Standing
from cardodds.cribbage.play.seat_view import COUNT, DEAL, DISCARD, PEG
from cardodds.cribbage.play.state import State
from cardodds.cribbage.reviewing.positions import Position

_CANDIDATES = {DISCARD: 12, PEG: 12, COUNT: 4}
_PLAIN = 0.01  # a best choice further ahead than this is no more of a test for it


def puzzle(kind: str, rng: Random, start: Standing | None = None) -> Position:
    """The most telling of several positions."""
    return max(islice(positions(kind, rng, start), _CANDIDATES[kind]), key=at_stake)


def at_stake(position: Position) -> float:
    """What the runner-up loses, and what the choice with the most points in sight does."""
    advice = position.advice()
    if isinstance(advice, Count):
        return len(advice.combinations)
    choices: dict[tuple[int, ...], tuple[int, float]]  # by ranks: points in sight, chance to win
    if isinstance(advice, Peg):
        choices = {(lay.card.rank,): (lay.points, lay.win or 0) for lay in advice.options}
    else:
        choices = {
            (ranks := tuple(card.rank for card in each.keep)): (
                show.rank_points(ranks),
                each.win or 0,
            )
            for each in reversed(advice.options)
        }
    best, second, *_ = sorted((win for _, win in choices.values()), reverse=True)
    return min(best - second, _PLAIN) + best - max(choices.values())[1]


def positions(kind: str, rng: Random, start: Standing | None = None) -> Iterator[Position]:
    """Endless positions as they come in play, for the first player of `start` if given."""
    while True:
        cards = tuple(rng.sample(PACK, 13))
        if kind == COUNT:
            crib = rng.random() < 0.25
            yield Position.to_count(Count(cards[:5], crib), int(crib))
            continue
        state = State(dealer=int(not start.dealer), scores=start[:2]) if start else _open_game(rng)
        game = LoggedGame(("You", "Opponent"), state)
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


def _open_game(rng: Random) -> State:
    """At a score from which either could win."""
    ahead = rng.randrange(HOME - 4)
    return State(scores=tuple(rng.sample([ahead, max(0, ahead - rng.randrange(12))], 2)))
