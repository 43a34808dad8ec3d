"""A random game with real cards, refereed the slow, obvious way, as the taps that follow it."""

from itertools import count
from typing import NamedTuple

from tests.cribbage import naive_play
from tests.cribbage.test_state import naive_show

GAMES = {
    "six-card": {},
    "five-card": {"variant": "five-card"},
    "three-player": {"players": 3},
    "four-player": {"players": 4},
    "lowball": {"lowball": True},
}


class Tap(NamedTuple):
    """A card, `go` or the points of a show, with the scores after it and who must lay next."""

    word: str | int
    scores: tuple[int, ...]
    turn: int | None = None


def taps(game, rng, target, dealer, suits=False):
    """You are player 0."""
    players = GAMES[game].get("players", 2)
    dealt, kept = (6 if game in ("six-card", "lowball") else 5), 3 if game == "five-card" else 4
    scores = [0] * (3 if players == 3 else 2)

    def peg(player, points):
        if target not in scores:
            scores[player % len(scores)] = min(scores[player % len(scores)] + points, target)

    def tap(card, turn=None):
        named = "A23456789TJQK"[card // 4] + "CDHS"[card % 4] * suits
        return Tap(named, tuple(scores), turn)

    def play(order, held):
        pile, passed, last, mover = [], [], None, order[0]

        def fitting(player):
            return [card for card in held[player] if naive_play.count([*pile, card // 4]) <= 31]

        def after(player):
            round_the_table = [(player + step) % players for step in range(1, players + 1)]
            return next(
                (each for each in round_the_table if held[each] and each not in passed), None
            )

        while mover is not None:
            card = rng.choice(fitting(mover) or [None])
            if card is None:
                passed.append(mover)
            else:
                held[last := mover].remove(card)
                pile.append(card // 4)
                peg(mover, naive_play.pegs(pile))
            if after(mover) == 0 and not fitting(0):  # your own go needs no tap
                passed.append(0)
            mover = after(mover)
            if mover is None or naive_play.count(pile) == 31:
                peg(last, int(naive_play.count(pile) < 31))
                pile, passed = [], []
                mover = None if game == "five-card" else after(last)
            yield Tap("go", tuple(scores), mover) if card is None else tap(card, mover)

    def deal(dealer):
        order, pack = (
            [(dealer + 1 + at) % players for at in range(players)],
            rng.sample(range(52), 52),
        )
        hands = [[pack.pop() for _ in range(dealt)] for _ in order]
        yield from map(tap, [*hands[0], *hands[0][kept:]])
        crib = [card for hand in hands for card in hand[kept:]] + [pack.pop()] * (players == 3)
        peg(dealer, 2 * ((cut := pack.pop()) // 4 == 10))
        yield tap(cut, order[0])
        held = [hand[:kept] for hand in hands]
        yield from play(order, held)
        for player in order:
            yield from map(tap, held[player] if player else [])
            peg(player, points := naive_show(hands[player][:kept], cut, False))
            yield Tap(points, tuple(scores))
        yield from map(tap, crib[dealt - kept :])
        peg(dealer, points := naive_show(crib, cut, True))
        yield Tap(points, tuple(scores))

    peg(dealer + 1, 3 * (game == "five-card"))
    for deals in count(dealer):
        for each in deal(deals % players):
            yield each
            if target in each.scores:
                return
