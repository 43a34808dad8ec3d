"""Following a deal from one seat, move by move, as a page does."""

from dataclasses import dataclass
from typing import Any

from cardodds.cards import SUIT_NAMES, Card
from cardodds.tricks.games import Game
from cardodds.tricks.model.deal import BIDDING, OVER, PLAYING, THROWING, still_to_lay, unseen_by
from cardodds.tricks.model.rules import CARDS
from cardodds.tricks.model.scoring import score
from cardodds.tricks.model.table import Asked, Table, cards_in
from cardodds.tricks.position import read_position


@dataclass(frozen=True)
class Seat:
    number: int
    bid: str  # its latest
    taken: int
    card: Card | None  # in the present trick, or in the last until the next is led
    sits_out: bool
    score: int | None  # its side's, once the deal is over


@dataclass(frozen=True)
class Progress:
    game: Game
    seat: int
    turn: int
    asked: Asked | None  # None once the deal is over
    choices: tuple[str, ...] | tuple[Card, ...]  # all that the seat to move might do
    dealt: tuple[Card, ...]
    hand: tuple[Card, ...]  # still held, with trumps first
    trump: str | None
    seats: tuple[Seat, ...]
    winner: int | None  # of the trick that is showing, so far
    bids: tuple[str, ...]


def follow(**position: Any) -> Progress:
    """Where a deal stands. It takes the keywords of `card`, at anyone's turn."""
    table, seat = read_position(**position)
    game, deal, plays = table.game, table.deal, table.made_in(PLAYING)
    showing = {
        by: CARDS[card] for _, by, card in plays[-(deal.laid or still_to_lay(table.rules, deal)) :]
    }
    said = dict(zip((bid.seat for bid in table.made_in(BIDDING)), table.bids(), strict=True))
    seats = tuple(
        Seat(
            each + 1,
            said.get(each, ""),
            int(deal.taken[each]),
            showing.get(each),
            bool(deal.absent == each),
            score(table.rules, deal, each) if table.phase == OVER else None,
        )
        for each in range(game.players)
    )
    hand = sorted(cards_in(deal.hands[seat]), key=game.deck.in_order(table.trump).index)
    return Progress(
        game,
        seat + 1,
        table.turn + 1,
        table.asked,
        _choices(table, seat),
        cards_in(table.dealt[seat]),
        tuple(hand),
        None if table.trump is None else SUIT_NAMES[table.trump],
        seats,
        int(deal.winner) + 1 if plays else None,
        table.bids(),
    )


def _choices(table: Table, seat: int) -> tuple[str, ...] | tuple[Card, ...]:
    if table.phase == OVER:
        return ()
    if table.turn == seat or table.phase < THROWING:
        return table.choices()
    return cards_in(unseen_by(table.rules, table.deal, seat) & ~table.deal.lacks[table.turn])
