"""Between the game model and the packed forms that kernels use, which are for two players."""

from cardodds.cards import PACK, Card
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import UNSEEN, Game, View
from cardodds.cribbage.play.pegging import GO
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.cribbage.play.suits import paired


def packed_view(known: SeatView) -> View:
    position, moves = pegging.opening(), 0
    laid: tuple[list[Card], ...] = [], []
    for turn in known.turns:
        move = turn.card.rank if turn.card else GO
        position, moves = pegging.step(position, move)[0], pegging.with_move(moves, move)
        if turn.card:
            laid[turn.seat].append(turn.card)
    gone, held = paired(laid[known.seat], known.kept)
    a, b, c, d, e, f, *_ = map(int, (*held, *gone, *known.thrown, UNSEEN, UNSEEN))
    w, x, y, z, *_ = map(int, (*laid[1 - known.seat], *[UNSEEN] * 4))
    (mine, theirs), cut = known.score, int(known.cut) if known.cut else UNSEEN
    return View(known.seat, mine, theirs, (a, b, c, d), (e, f), (w, x, y, z), cut, position, moves)


def cards_laid(game: Game) -> list[Card | None]:
    """This deal's play so far. None is a go."""
    position, moves, hands = pegging.opening(), int(game.moves), game.hands.tolist()
    cards = []
    for age in reversed(range(pegging.moves_in(moves))):
        seat, move = pegging.turn(position), pegging.move_in(moves, age)
        cards.append(None if move == GO else PACK[hands[seat][pegging.held(position, seat) - 1]])
        position = pegging.step(position, move)[0]
    return cards
