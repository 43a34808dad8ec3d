"""Records of games that cardodds itself dealt."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cardodds.cards import PACK, Card
from cardodds.cribbage.contest.players import NAMES
from cardodds.cribbage.play import moves
from cardodds.cribbage.play.game import Game
from cardodds.cribbage.play.laying import Play
from cardodds.cribbage.play.packed import cards_laid
from cardodds.cribbage.play.rules import Rules, Scores
from cardodds.cribbage.play.sequence import Mark
from cardodds.cribbage.play.state import State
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


def record_of(
    deals: Sequence[Game] | State, players: tuple[str, ...], start: Scores | None = None
) -> Record:
    """From a match's game: a state, or a compiled game as it stood at the end of each deal.

    `start` goes from the first dealer's left.
    """
    if isinstance(deals, State):
        return Record(players, tuple(_deals_in(deals, start)), deals.scores, deals.rules)
    scores = [by_player(start or (0, 0), int(deals[0].dealer)), *map(scores_of, deals)]
    written = (deal_of(game, place + 1, scores[place]) for place, game in enumerate(deals))
    return Record(players, tuple(written), scores[-1], Rules(target=int(deals[-1].target)))


def _deals_in(game: State, start: Scores | None) -> Iterator[Deal]:
    dealer = (game.dealer + 1 - game.deals) % game.rules.players
    state = State(game.rules, dealer, start and by_player(start, dealer))
    before = state.scores
    for move, following in zip(game.moves, [*game.moves[1:], None], strict=True):
        state.apply(move)
        if following is None or isinstance(following, moves.Deal):
            hands = map(Hand, state.kept, state.thrown, strict=True)
            deal = written_deal(state.deals, state.dealer, before, hands, state.cut, state.play)
            yield replace(deal, crib=in_order(state.crib)) if game.rules.from_the_pack else deal
            before = state.scores


def names_for(*players: str) -> tuple[str, ...]:
    """A match's players as a record names them. A program's command line is never written."""
    names = [name.lower() if name.lower() in NAMES else PROGRAM for name in players]
    numbered = enumerate(names, 1)
    return tuple(f"{name} {at}" if names.count(name) > 1 else name for at, name in numbered)
