"""An endgame's play between two known hands, each laid as the model would lay it."""

from typing import NamedTuple

from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine.endgame import cards
from cardodds.cribbage.engine.endgame.cards import Hand, Reading
from cardodds.cribbage.engine.endgame.network import Signals
from cardodds.cribbage.engine.holdings import WITHOUT
from cardodds.cribbage.engine.model import Endgame, Habits
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER, GO, PONE
from cardodds.layout import Records, wide


class OpenPlay(NamedTuple):
    """A play in progress, with both hands face up. The pairs go by seat."""

    position: int
    moves: int
    holdings: tuple[int, int]
    needs: tuple[int, int]


@inner
def after(play: OpenPlay, move: int) -> OpenPlay:
    (pone, dealer), mover = play.holdings, pegging.turn(play.position)
    rest = play.holdings[mover] if move == GO else wide(WITHOUT[play.holdings[mover], move])
    position, points = pegging.step(play.position, move)
    to_dealer = points * pegging.last(position)
    return OpenPlay(
        position,
        pegging.with_move(play.moves, move),
        (pone, rest) if mover == DEALER else (rest, dealer),
        (play.needs[PONE] - points + to_dealer, play.needs[DEALER] - to_dealer),
    )


@inner
def is_over(play: OpenPlay) -> bool:
    return pegging.is_over(play.position) or min(play.needs) <= 0


@lean_kernel
def needs_after_play(
    reading: Reading,
    signals: Records[Signals],
    endgame: Endgame,
    habits: Habits,
    needs: tuple[int, int],
    hands: tuple[Hand, Hand],
) -> tuple[int, int]:
    """What each seat still needs. Where the model would mix its cards, it takes the middle lot."""
    play = OpenPlay(pegging.opening(0), 0, (hands[PONE].holding, hands[DEALER].holding), needs)
    while not is_over(play):
        seat = pegging.turn(play.position)
        hand = Hand(play.holdings[seat], hands[seat].cut, hands[seat].points)
        cards.read_play(reading, endgame, habits, needs, play.moves, seat)
        play = after(play, cards.draw_move(reading, signals, endgame, hand, 0.5))
    return play.needs
