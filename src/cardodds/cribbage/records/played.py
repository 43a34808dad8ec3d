"""Records of games that cardodds itself dealt."""

from collections.abc import Sequence

from cardodds.cards import PACK
from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.play.asking import turns_of
from cardodds.cribbage.play.game import Game
from cardodds.cribbage.play.sequence import Mark
from cardodds.cribbage.play.tallying import laid_cards
from cardodds.cribbage.records.model import Deal, Hand, Record, Scores, swapped

PROGRAM = "program"  # all that is kept of a player that isn't built in


def scores_of(game: Game) -> Scores:
    first, second = game.scores.tolist()
    return first, second


def deal_of(game: Game, number: int, start: Scores) -> Deal:
    """A deal as far as it has gone, with every card face up."""
    pone, dealer = (
        Hand(*(tuple(PACK[card] for card in sorted(part)) for part in (cards[:4], cards[4:])))
        for cards in game.hands.tolist()
    )
    play = tuple(
        Mark(card.card, None, card.count, card.points) if card.points else Mark(card.card)
        for card in laid_cards([*turns_of(game)])
    )
    deals = int(game.dealer)
    return Deal(number, deals, start, swapped((pone, dealer), deals), PACK[game.cut], play)


def record_of(deals: Sequence[Game], players: tuple[str, str]) -> Record:
    """From a game as it stood at the end of each of its deals."""
    scores = [(0, 0), *map(scores_of, deals)]
    written = (deal_of(game, place + 1, scores[place]) for place, game in enumerate(deals))
    return Record(players, tuple(written), scores[-1], int(deals[-1].target))


def names_for(first: str, second: str) -> tuple[str, str]:
    """A match's players as a record names them. A program's command line is never written."""
    first, second = (name.lower() if name.lower() in NAMES else PROGRAM for name in (first, second))
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)
