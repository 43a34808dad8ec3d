"""The chances to win, skunk and be skunked from every score, backwards from 121.

The endgame's chances come from its own table. Before it, the base is a large sample of deals played
blind to the score. As home nears, that is corrected by playing further deals twice on the same
cards: once blind, and once between two experts.
"""

from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, kernel
from cardodds.cribbage.engine import referee, stakes
from cardodds.cribbage.engine.model import REACH
from cardodds.cribbage.engine.players import EXPERT, FAST, Knowledge
from cardodds.cribbage.engine.throwing.midgame import pone_pegs_out
from cardodds.cribbage.engine.workspace import Workspace, new_workspace
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play.game import CRIB, HAND, HEELS, HOME, PEGGING, Game
from cardodds.cribbage.play.pegging import DEALER, PONE

Floats = NDArray[np.float64]

DEALS = 8_000_000
WATCHED = 48  # scores this near home, for both players, gain from watching the board
GAIN_DEALS = 200_000  # shared out so that the closest finishes get the most
_ENDGAME = HOME - REACH  # the lowest score in one


def sample_deals(known: Knowledge, deals: int = DEALS) -> tuple[NDArray[np.int64], Floats]:
    """Distinct deals and their chances: heels, pone's pegging, the dealer's, and their shows."""
    outcomes = np.zeros((deals, 5), np.uint8)
    _play_blind(rules.new_game(0), known, new_workspace(np.uint64(1)), outcomes)
    distinct, counts = np.unique(outcomes.view("V5"), return_counts=True)
    return distinct.view(np.uint8).reshape(-1, 5).astype(np.int64), counts / deals


def gains_in_row(known: Knowledge, dealer: int, gain_deals: int = GAIN_DEALS) -> Floats:
    """What it adds to the dealer's chance that both players watch the score."""
    gains, work = np.zeros(HOME), new_workspace(np.uint64(dealer))
    gain = partial(_mean_gain, rules.new_game(0), known, work)
    for pone in range(HOME - WATCHED, HOME if dealer < _ENDGAME else _ENDGAME):
        deals = ceil(gain_deals / (2 * HOME - dealer - pone + 3) ** 2)
        gains[pone] = gain(dealer, pone, deals)
    return gains


def smooth(gains: Floats) -> Floats:
    """Average out sampling noise with the neighbours, less so near home where each hole matters."""
    needs = np.arange(HOME, 0, -1)
    spreads = (needs[:, None] - 1.5).clip(1) / 6
    blur = np.exp(-(((needs[:, None] - needs) / spreads) ** 2) / 2)
    sampled = np.ones((HOME, HOME))
    sampled[_ENDGAME:, _ENDGAME:] = 0
    total, weight = (
        np.einsum("di,ip->dp", blur, np.einsum("ij,pj->ip", each, blur))
        for each in (gains, sampled)
    )
    smoothed: Floats = sampled * total / weight.clip(1e-9)
    return smoothed


def solve(
    outcomes: NDArray[np.int64], chances: Floats, pone_first: Floats, gains: Floats, endgame: Floats
) -> Floats:
    """The table: `[win, skunk or skunked; the dealer's score; pone's]`.

    `endgame` has the dealer's chance by pone's need and the dealer's, as far as it reaches.
    """
    board = np.zeros((3, HOME, HOME))
    # Every deal pegs something, so a score depends only on those with a greater sum.
    for total in range(2 * HOME - 2, -1, -1):
        after = np.ascontiguousarray(np.moveaxis(stakes.after_deal(board), 0, -1))
        for dealer in range(max(0, total - HOME + 1), min(total, HOME - 1) + 1):
            pone = total - dealer
            win, skunk, skunked = (
                (endgame[HOME - pone, HOME - dealer], 0, 0)
                if HOME - min(pone, dealer) < len(endgame)
                else _one_deal(after, outcomes, chances, pone_first, pone, dealer)
            )
            # A point more can't hurt, and noise in the gains mustn't make it seem to.
            most = board[0, dealer + 1, pone] if dealer + 1 < HOME else 1
            least = board[0, dealer, pone + 1] if pone + 1 < HOME else 0
            win = min(max(win + gains[dealer, pone] * min(1, 100 * win * (1 - win)), least), most)
            board[:, dealer, pone] = win, min(skunk, win), min(skunked, 1 - win)
    return board


@kernel
def _one_deal(
    after: Floats,
    outcomes: NDArray[np.int64],
    chances: Floats,
    pone_first: Floats,
    pone: int,
    start: int,
) -> Floats:
    total = np.zeros(3)
    for number, chance in enumerate(chances):
        heels, pone_pegs, dealer_pegs = (
            outcomes[number, 0],
            outcomes[number, 1],
            outcomes[number, 2],
        )
        dealer = start + heels
        pone_at, dealer_at = pone + pone_pegs * (dealer < HOME), dealer + dealer_pegs
        if max(pone_at, dealer_at) >= HOME:
            pone_out = pone_pegs_out(pone_first, pone, dealer, pone_pegs, dealer_pegs)
            for part in range(3):
                total[part] += chance * pone_out * after[HOME, min(dealer_at, HOME - 1), part]
                total[part] += chance * (1 - pone_out) * after[min(pone_at, HOME - 1), HOME, part]
            continue
        pone_at = min(pone_at + outcomes[number, 3], HOME)
        dealer_at += outcomes[number, 4] * (pone_at < HOME)
        for part in range(3):
            total[part] += chance * after[pone_at, dealer_at, part]
    return total


@kernel
def _play_blind(game: Game, known: Knowledge, work: Workspace, outcomes: NDArray[np.uint8]) -> None:
    pack, both, generator = np.arange(52), np.full(2, FAST), np.uint64(0)
    for outcome in outcomes:
        generator = referee.shuffle(pack, generator)
        deal_at(game, pack, 0, 0)
        referee.play_deal(game, both, known, work)
        pone, dealer = game.points[PONE], game.points[DEALER]
        outcome[0], outcome[1], outcome[2] = dealer[HEELS], pone[PEGGING], dealer[PEGGING]
        outcome[3], outcome[4] = pone[HAND], dealer[HAND] + dealer[CRIB]


@kernel
def _mean_gain(
    game: Game, known: Knowledge, work: Workspace, dealer: int, pone: int, deals: int
) -> float:
    pack, generator, gain = np.arange(52), np.uint64(dealer * HOME + pone), 0.0
    both = np.zeros(2, np.int64)
    for _ in range(deals):
        generator = referee.shuffle(pack, generator)
        for player, sign in ((EXPERT, 1), (FAST, -1)):
            both[:], work.choosing.generator = player, ~generator
            deal_at(game, pack, pone, dealer)
            referee.play_deal(game, both, known, work)
            gain += sign * known.stakes[DEALER, game.scores[PONE], game.scores[DEALER]]
    return gain / deals


@inner
def deal_at(game: Game, pack: NDArray[np.int64], pone: int, dealer: int) -> None:
    """Deal at these scores, with each player numbered as their seat."""
    rules.start(game, DEALER, HOME)
    game.scores[PONE], game.scores[DEALER] = pone, dealer
    rules.deal(game, pack)
