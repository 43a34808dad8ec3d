"""Records of games that cardodds itself dealt."""

from collections.abc import Iterable, Iterator, Sequence

from cardodds.cards import PACK, Card
from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.play.game import Game
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play import moves
from cardodds.cribbage.play.state import State
from cardodds.cribbage.play.packed import cards_laid
from cardodds.cribbage.play.rules import Rules, Scores
from cardodds.cribbage.play.sequence import Mark
from cardodds.cribbage.play.suits import in_order
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.cribbage.records.model import Deal, Hand, by_player
from cardodds.cribbage.records.record import Record

PROGRAM = "program"  # all that is kept of a player that isn't built in


def scores_of(game: Game) -> Scores:
    return tuple(game.scores.tolist())


def written_deal(
    number: int, dealer: int, start: Scores, hands: Iterable[Hand], cut: Card | None, play: Play
) -> Deal:
    """A deal as far as it has gone. `hands` go by seat."""
    tidy = tuple(Hand(in_order(kept), in_order(thrown)) for kept, thrown in hands)
    return Deal(number, dealer, start, by_player(tidy, dealer), cut, tuple(_marks(play)))


def _marks(play: Play) -> Iterator[Mark]:
    """With more than two players, the goes within a count say whose each card is."""
    cards, goes = iter(laid_cards(play.turns)), 0
    for turn in play.turns:
        if turn.card:
            yield from [Mark(None)] * goes
            laid, goes = next(cards), 0
            yield Mark(laid.card, None, laid.count, laid.points) if laid.points else Mark(laid.card)
        elif play.rules.players > 2:
            goes = 0 if turn.closing else goes + 1


def deal_of(game: Game, number: int, start: Scores) -> Deal:
    cards = [tuple(PACK[card] for card in hand) for hand in game.hands.tolist()]
    hands = [Hand(hand[:4], hand[4:]) for hand in cards]
    play = Play([hand.kept for hand in hands]).after(*cards_laid(game))
    return written_deal(number, int(game.dealer), start, hands, PACK[game.cut], play)


def record_of(deals: Sequence[Game], players: tuple[str, str], start: Scores = (0, 0)) -> Record:
    """From a game as it stood at the end of each of its deals. `start` goes by seat."""
    scores = [by_player(start, int(deals[0].dealer)), *map(scores_of, deals)]
    written = (deal_of(game, place + 1, scores[place]) for place, game in enumerate(deals))
    return Record(players, tuple(written), scores[-1], Rules(target=int(deals[-1].target)))


def names_for(first: str, second: str) -> tuple[str, str]:
    """A match's players as a record names them. A program's command line is never written."""
    first, second = (name.lower() if name.lower() in NAMES else PROGRAM for name in (first, second))
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)
