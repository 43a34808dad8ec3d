"""The search of the play, the slow and readable way.

It has its own rules, its own inference of the opponent's range and its own count of the show. From
the engine it takes only the model: how readily each keep is kept, and each card then laid.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from cardodds.cribbage.engine import model, stakes, strategy
from cardodds.cribbage.engine.endgame import cards
from cardodds.cribbage.engine.holdings import holding_of
from cardodds.cribbage.engine.workspace import new_workspace
from cardodds.cribbage.exact.rank_sets import number_of
from cardodds.cribbage.play import pegging
from tests.cribbage import naive
from tests.cribbage.naive_play import DEALER, PONE, count, pegs

GO, HOME, SLIPS = 13, 121, 0.05
ENDGAME_SLIPS = 0.15


@dataclass(frozen=True)
class Table:
    """What both players can see."""

    scores: tuple[int, int]
    pile: tuple = ()
    turn: int = PONE
    left: tuple[int, int] = (4, 4)
    said_go: bool = False
    last: int = PONE
    moves: tuple = ()

    @property
    def is_over(self):
        return max(self.scores) >= HOME or not any(self.left)

    def after(self, move):
        seat, other = self.turn, 1 - self.turn
        table = replace(self, moves=(*self.moves, move))
        other_can_play = self.left[other] and not self.said_go
        if move == GO:
            if other_can_play:
                return replace(table, turn=other, said_go=True)
            return table.pegged(self.last, 1).new_count()
        pile, left = (*self.pile, move), tuple(n - (s == seat) for s, n in enumerate(self.left))
        table = replace(table, pile=pile, left=left, last=seat).pegged(seat, pegs(list(pile)))
        if count(pile) == 31:
            return table.new_count()
        if other_can_play:
            return replace(table, turn=other)
        return table if left[seat] else table.pegged(seat, 1).new_count()

    def pegged(self, seat, points):
        return replace(
            self, scores=tuple(n + points * (s == seat) for s, n in enumerate(self.scores))
        )

    def new_count(self):
        leader = 1 - self.last if self.left[1 - self.last] else self.last
        return replace(self, pile=(), turn=leader, said_go=False)

    def options(self, held):
        return sorted({rank for rank in held if count([*self.pile, rank]) <= 31}) or [GO]


@dataclass(frozen=True)
class Hand:
    held: tuple
    points: int  # in the show

    def without(self, move):
        held = list(self.held)
        if move != GO:
            held.remove(move)
        return Hand(tuple(held), self.points)


class Search:
    """For a seat that knows its six cards and the cut, and has seen two suits from the other.

    `dealt` is pone's score and the dealer's as the cards were dealt, and `played` has the cards
    laid so far, with GO for a go.
    """

    def __init__(self, seat, kept, thrown, cut, dealt, played):
        self.seat, self.thrown, self.cut = seat, thrown, cut
        self.seen = [*kept, *thrown, cut]
        self.unseen = Counter(card // 4 for card in range(52) if card not in self.seen)
        needs = tuple(HOME - score for score in dealt)
        self.in_endgame = max(needs) <= 24
        self.habits = model.habits(True)[needs if self.in_endgame else (0, 0)]
        self.opening = Table(dealt).pegged(DEALER, 2 * (cut // 4 == naive.JACK))
        self.work, self.show = new_workspace(), cache(self.show)

        self.mine = Hand(tuple(card // 4 for card in kept), sum(naive.parts(kept, cut).values()))
        self.table, theirs = self.opening, []
        for card in played:
            theirs += [card] * (self.table.turn != seat and card is not None)
            self.table = self.table.after(GO if card is None else card // 4)
        self.range = self.infer(theirs)

    def infer(self, laid):
        """Bayes' rule: each hand's chance of being kept, times that of laying what was laid."""
        hands = {}
        for keep in combinations_with_replacement(range(13), 4):
            if Counter(card // 4 for card in laid) <= Counter(keep):
                rate = float(self.habits.keep_rates[1 - self.seat, holding_of(keep)])
                points, nobs = self.rank_points(keep), self.nobs_chance(keep, laid)
                for extra, chance in ((0, 1 - nobs), (1, nobs)):
                    hands[Hand(keep, points + extra)] = rate * self.ways(keep) * chance
        table, slips = self.opening, ENDGAME_SLIPS if self.in_endgame else SLIPS
        for move in self.table.moves:
            if table.turn == self.seat:
                self.mine = self.mine.without(move)
            else:
                after = defaultdict(float)
                for hand, weight in hands.items():
                    if weight and move in (options := table.options(hand.held)):
                        chance = self.lays(table, hand).get(move, 0)
                        if not self.pegs_out(table, hand):
                            chance = (1 - slips) * chance + slips / len(options)
                        after[hand.without(move)] += weight * chance
                hands = after
            table = table.after(move)
        whole = sum(hands.values())
        return {hand: weight / whole for hand, weight in hands.items() if weight}

    def wins(self):
        """The chance to win after each card that can be laid."""
        return {
            rank: self.worth(self.table.after(rank), self.mine.without(rank), self.range)
            for rank in self.table.options(self.mine.held)
        }

    def worth(self, table, mine, hands):
        if table.is_over:
            return sum(
                weight * self.show(table.scores, hand.points) for hand, weight in hands.items()
            )
        if table.turn == self.seat:
            moves = table.options(mine.held)
            return max(self.worth(table.after(move), mine.without(move), hands) for move in moves)
        by_move = defaultdict(lambda: defaultdict(float))
        for hand, weight in hands.items():
            for move, chance in self.lays(table, hand).items():
                by_move[move][hand.without(move)] += weight * chance
        return sum(self.worth(table.after(move), mine, part) for move, part in by_move.items())

    def show(self, scores, theirs):
        """Our chance once the play is over, and pone and then the dealer count."""
        (pone, dealer), hands = scores, {self.seat: self.mine.points, 1 - self.seat: theirs}
        board, pone_out = stakes.chances()[0], pone >= HOME
        if pone_out or dealer >= HOME or pone + hands[PONE] >= HOME:
            dealer_wins = float(dealer >= HOME)
        else:
            dealer_wins = 0
            for crib, chance in self.cribs().items():
                end = dealer + hands[DEALER] + crib
                dealer_wins += chance * (1 if end >= HOME else 1 - board[pone + hands[PONE], end])
        return dealer_wins if self.seat == DEALER else 1 - dealer_wins

    def cribs(self):
        ours, chances = [card // 4 for card in self.thrown], defaultdict(float)
        our_nobs = 4 * naive.JACK + self.cut % 4 in self.thrown
        for throw in combinations_with_replacement(range(13), 2):
            rate = float(self.habits.throw_rates[1 - self.seat, number_of(throw)])
            points, nobs = self.rank_points((*ours, *throw)) + our_nobs, self.nobs_chance(throw, [])
            chances[points] += rate * self.ways(throw) * (1 - nobs)
            chances[points + 1] += rate * self.ways(throw) * nobs
        return {points: weight / sum(chances.values()) for points, weight in chances.items()}

    def ways(self, ranks):
        return prod(comb(self.unseen[rank], copies) for rank, copies in Counter(ranks).items())

    def rank_points(self, ranks):
        return sum(naive.rank_parts(tuple(sorted((*ranks, self.cut // 4)))).values())

    def nobs_chance(self, ranks, laid):
        nobs = 4 * naive.JACK + self.cut % 4
        jacks = {*range(4 * naive.JACK, 4 * naive.JACK + 4)} - {*self.seen, *laid}
        hidden = ranks.count(naive.JACK) - sum(card // 4 == naive.JACK for card in laid)
        return 1 if nobs in laid else min(1, hidden / len(jacks)) if nobs in jacks else 0

    @staticmethod
    def pegs_out(table, hand):
        options = table.options(hand.held)
        return [rank for rank in options if table.after(rank).scores[table.turn] >= HOME][:1]

    def lays(self, table, hand):
        """The model's chance of each move."""
        options = table.options(hand.held)
        if len(options) == 1 or self.pegs_out(table, hand):
            return {(self.pegs_out(table, hand) or options)[0]: 1}
        moves, position, holding = 0, pegging.opening(), holding_of(hand.held)
        for move in table.moves:
            moves, position = pegging.with_move(moves, move), pegging.step(position, move)[0]
        if self.in_endgame:
            reading, networks = self.work.reading, model.networks()
            needs = tuple(HOME - score for score in self.opening.scores)
            cards.read_play(reading, networks, self.habits, needs, moves, table.turn)
            theirs = cards.Hand(holding, self.cut // 4, hand.points)
            cards.share_cards(reading, self.work.signals, networks, theirs)
            shares = reading.shares.tolist()
        else:
            solved = model.strategy()
            node = strategy.node_after(solved.first_child, moves)
            shares = [strategy.chance_of(solved, node, position, holding, at) for at in range(4)]
        return {rank: share for rank, share in zip(hand.held, shares, strict=False) if share}
