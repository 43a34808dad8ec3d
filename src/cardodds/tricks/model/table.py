"""A deal as Python follows it: the model's record, and the moves that led there."""

from typing import Literal, NamedTuple

from cardodds.cards import SUIT_NAMES, Card
from cardodds.layout import blank
from cardodds.tricks.games import Game
from cardodds.tricks.model import deal as model
from cardodds.tricks.model.bits import count, each
from cardodds.tricks.model.deal import ALONE, NAMING, PASS, STOCK, THROWING, THROWN, Deal
from cardodds.tricks.model.rules import CARDS, NO_TRUMPS, copies_of, rules_of

type Asked = Literal["trump", "bid", "throw", "card"]
_ASKED: tuple[Asked | None, ...] = ("trump", "bid", "throw", "card", None)  # by phase


class Move(NamedTuple):
    phase: int
    seat: int
    move: int


class Table:
    """`hands` are the sets of cards dealt, by seat. One that isn't known is empty."""

    def __init__(self, game: Game, hands: list[int], turned: int, trump: int) -> None:
        self.game, self.rules, self.deal = game, rules_of(game), blank(Deal)
        self.dealt, self.turned, self.first_trump = hands, turned, trump
        self.moves: list[Move] = []
        self.deal.hands[: game.players] = hands
        model.start(self.rules, self.deal, turned, trump)

    @classmethod
    def of(cls, game: Game, dealt: Deal) -> Table:
        """With every hand of a fresh deal."""
        hands = dealt.hands[: game.players].tolist()
        return cls(game, hands, int(dealt.turned), int(dealt.trump))

    @property
    def turn(self) -> int:
        return int(self.deal.turn)

    @property
    def phase(self) -> int:
        return int(self.deal.phase)

    @property
    def asked(self) -> Asked | None:
        return _ASKED[self.phase]

    @property
    def trump(self) -> int | None:
        """None until it is settled, and in a deal with no trumps."""
        open_still = self.game.calls_trumps and self.deal.maker == model.NOBODY
        return None if open_still or self.deal.trump == NO_TRUMPS else int(self.deal.trump)

    def legal(self) -> list[int]:
        """The moves open to the player whose turn it is, with one only of two like cards."""
        moves = list(each(model.legal(self.rules, self.deal)))
        if self.phase < THROWING:
            return moves
        return list({CARDS[card]: card for card in reversed(moves)}.values())[::-1]

    def choices(self) -> tuple[str, ...] | tuple[Card, ...]:
        """The legal moves as a player gives them, with a pass first."""
        if self.phase >= THROWING:
            return tuple(CARDS[card] for card in self.legal())
        return tuple(sorted(map(self.bid_text, self.legal()), key=lambda bid: bid != "pass"))

    def push(self, move: int) -> None:
        self.moves.append(Move(self.phase, self.turn, move))
        model.push(self.rules, self.deal, move)

    def takes_lead(self, card: Card) -> bool:
        """Whether it beats the best card of the trick so far."""
        return bool(copies_of(card) & self.rules.beaters[self.deal.trump, self.deal.best])

    def made_in(self, phase: int) -> list[Move]:
        return [move for move in self.moves if move.phase == phase]

    def played_by(self, seat: int) -> int:
        return sum(1 << card for _, by, card in self.made_in(model.PLAYING) if by == seat)

    def hidden_from(self, seat: int) -> tuple[int, dict[int, int]]:
        """The cards that a seat hasn't seen, and how many of them each holder has."""
        unseen, players = model.unseen_by(self.rules, self.deal, seat), self.game.players
        shares = {
            other: self.game.hand_size - count(self.played_by(other))
            for other in range(players)
            if other != seat
        }
        if self.made_in(THROWING) and seat != players - 1:
            shares[THROWN] = 1
        return unseen, shares | {STOCK: count(unseen) - sum(shares.values())}

    def bid_text(self, bid: int, place: int | None = None) -> str:
        """A bid as it is typed: the next one, or the one in this place."""
        if self.phase == NAMING:
            return SUIT_NAMES[bid]
        if not self.game.calls_trumps:
            return "nil" if self.game.nil and not bid else str(bid)
        if bid == PASS:
            return "pass"
        first_round = (self.deal.bids_made if place is None else place) < self.game.players
        return ("order" if first_round else SUIT_NAMES[bid % ALONE]) + " alone" * (bid >= ALONE)

    def bids(self) -> tuple[str, ...]:
        made = self.made_in(model.BIDDING)
        return tuple(self.bid_text(bid.move, place) for place, bid in enumerate(made))


def cards_in(cards: int) -> tuple[Card, ...]:
    return tuple(CARDS[card] for card in each(cards))
