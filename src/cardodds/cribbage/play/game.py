"""A six-card game for two, as steps that kernels take.

The steps trust their caller: `state.State` is the checked way to make a move.
"""

from typing import Annotated, NamedTuple

from cardodds.cribbage.exact import show
from cardodds.cribbage.exact.rank_tables import points_by_ranks
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.pegging import DEALER, GO, PONE
from cardodds.layout import Int, Ints, blank

HOME = 121
SKUNK, DOUBLE_SKUNK = 31, 61  # how far short of the target the loser ends
# The phases of a deal, in order.
PONE_THROWS, DEALER_THROWS, CUTTING, PLAYING, PONE_SHOWS, DEALER_SHOWS, CRIB_SHOWS, DEALT_OUT = (
    range(8)
)
PEGGING, HAND, CRIB, HEELS = range(4)  # how points are scored
NOBODY = UNSEEN = -1

_POINTS = points_by_ranks()

type Four = tuple[int, int, int, int]


class Game:
    """Players are 0 and 1 all game; their seats, `PONE` and `DEALER`, swap every deal."""

    target: Int
    scores: Annotated[Ints, 2]  # by player
    points: Annotated[Ints, 2, 4]  # by player and how they were scored, even past the target
    winner: Int
    dealer: Int
    phase: Int
    # By seat. After the throw: the cards still held, those laid (latest first), the two thrown.
    hands: Annotated[Ints, 2, 6]
    cut: Int  # face down until `CUTTING` is over
    position: Int
    moves: Int  # of this deal's play


class View(NamedTuple):
    """All that one seat knows, with scores as in a game to 121."""

    seat: int
    score: int
    other_score: int
    kept: Four  # those still held come first
    thrown: tuple[int, int]  # before the throw, simply the last two cards dealt
    shown: Four  # the other seat's, `UNSEEN` until laid
    cut: int
    position: int
    moves: int


def new_game(dealer: int, target: int = HOME) -> Game:
    game = blank(Game)
    start(game, dealer, target)
    return game


def start(game: Game, dealer: int, target: int) -> None:
    game.target, game.winner = target, NOBODY
    game.dealer, game.phase = 1 - dealer, DEALT_OUT  # each deal begins by passing the pack
    for player in range(2):
        game.scores[player] = 0
        for kind in range(4):
            game.points[player, kind] = 0


def deal(game: Game, pack: Ints) -> None:
    """Begin the next deal: six cards to pone, six to the dealer, and the thirteenth to cut."""
    for place in range(6):
        game.hands[PONE, place], game.hands[DEALER, place] = pack[place], pack[6 + place]
    game.dealer, game.phase, game.cut = 1 - game.dealer, PONE_THROWS, pack[12]
    game.position, game.moves = pegging.opening(0), 0


def player_in(game: Game, seat: int) -> int:
    """The player in a seat, or just as well the seat of a player."""
    return game.dealer ^ seat ^ DEALER


def seat_to_move(game: Game) -> int:
    return pegging.turn(game.position) if game.phase == PLAYING else game.phase - PONE_THROWS


def view_from(game: Game, seat: int) -> View:
    mine, theirs, hidden = (
        game.hands[seat],
        game.hands[1 - seat],
        pegging.held(game.position, 1 - seat),
    )
    player, head_start = player_in(game, seat), HOME - game.target
    return View(
        seat,
        game.scores[player] + head_start,
        game.scores[1 - player] + head_start,
        (mine[0], mine[1], mine[2], mine[3]),
        (mine[4], mine[5]),
        (
            theirs[0] if hidden < 1 else UNSEEN,
            theirs[1] if hidden < 2 else UNSEEN,
            theirs[2] if hidden < 3 else UNSEEN,
            theirs[3] if hidden < 4 else UNSEEN,
        ),
        game.cut if game.phase > CUTTING else UNSEEN,
        game.position,
        game.moves,
    )


def throw(game: Game, first: int, second: int) -> None:
    """Throw the cards at two places of the hand, the lower place first."""
    hand = game.hands[seat_to_move(game)]
    hand[second], hand[5] = hand[5], hand[second]
    hand[first], hand[4] = hand[4], hand[first]
    game.phase += 1


def turn_cut(game: Game) -> None:
    game.phase = PLAYING
    peg(game, DEALER, HEELS, show.heels(game.cut >> 2))


def playable(cards: Ints | Four, position: int) -> int:
    """A bit for each place at which the mover holds a card that fits."""
    places, ceiling = 0, pegging.ceiling(position)
    for place in range(4):
        places |= (cards[place] >> 2 <= ceiling) << place
    return places & (1 << pegging.held(position, pegging.turn(position))) - 1


def lay(game: Game, place: int) -> None:
    seat = pegging.turn(game.position)
    hand, latest = game.hands[seat], pegging.held(game.position, seat) - 1
    hand[place], hand[latest] = hand[latest], hand[place]
    _move(game, hand[latest] >> 2)


def must_go(game: Game) -> bool:
    return playable(game.hands[pegging.turn(game.position)], game.position) == 0


def go(game: Game) -> None:
    _move(game, GO)


def cards_to_show(game: Game) -> Four:
    if game.phase == CRIB_SHOWS:
        return (
            game.hands[PONE, 4],
            game.hands[PONE, 5],
            game.hands[DEALER, 4],
            game.hands[DEALER, 5],
        )
    hand = game.hands[game.phase - PONE_SHOWS]
    return hand[0], hand[1], hand[2], hand[3]


def points_to_show(game: Game) -> int:
    (a, b, c, d), cut = cards_to_show(game), game.cut
    by_suits = show.flush(a, b, c, d, cut, game.phase == CRIB_SHOWS) + show.nobs(a, b, c, d, cut)
    return int(_POINTS[a >> 2, b >> 2, c >> 2, d >> 2, cut >> 2]) + by_suits


def count_show(game: Game, points: int) -> None:
    """Peg the next hand or the crib: `points_to_show`, or what a player claimed of them."""
    seat = PONE if game.phase == PONE_SHOWS else DEALER
    peg(game, seat, CRIB if game.phase == CRIB_SHOWS else HAND, points)
    game.phase += 1


def peg(game: Game, seat: int, kind: int, points: int) -> None:
    """Move a seat's peg. The game stops the moment it reaches the target."""
    player = player_in(game, seat)
    game.points[player, kind] += points
    game.scores[player] = min(game.scores[player] + points, game.target)
    if game.scores[player] == game.target:
        game.winner = player


def skunks(loser_score: int, target: int) -> int:
    """0 for a plain loss, 1 for a skunk and 2 for a double skunk."""
    short = target - loser_score
    return 2 if short >= DOUBLE_SKUNK else 1 if short >= SKUNK else 0


def _move(game: Game, move: int) -> None:
    game.position, points = pegging.step(game.position, move)
    game.moves = pegging.with_move(game.moves, move)
    if points:
        peg(game, pegging.last(game.position), PEGGING, points)
    if pegging.is_over(game.position):
        game.phase = PONE_SHOWS


RULES = (
    *(*pegging.RULES, show.heels, show.flush, show.nobs, start, deal, player_in, seat_to_move),
    *(view_from, throw, turn_cut, playable, lay, must_go, go, cards_to_show, points_to_show),
    *(count_show, peg, skunks, _move),
)
