"""Playing a position out to the game's end between two experts, to check what is said of it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, kernel
from cardodds.cribbage.engine import players, referee
from cardodds.cribbage.engine.players import EXPERT, Knowledge
from cardodds.cribbage.engine.throwing.options import SPLITS
from cardodds.cribbage.engine.weighing import workspace
from cardodds.cribbage.engine.workspace import Workspace
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, NOBODY, UNSEEN, Game
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.training.board import deal_at

WON = 2  # a result's column, after the chance that each seat gave its best throw
_MOST_TRIES = 200  # for each game, at a deal that follows the script


class Script(NamedTuple):
    """What is fixed in every game. The other seat's cards never are."""

    needs: tuple[int, int]
    seat: int = PONE
    cards: tuple[int, ...] = (UNSEEN,) * 6  # that seat's: the four kept, then the two thrown
    cut: int = UNSEEN
    moves: int = 0  # that the play begins with. A deal in which the other seat differs is left out


def play_out(script: Script, games: int, seed: np.uint64) -> NDArray[np.float64]:
    """A row for each game: pone's stated chance, the dealer's, and whether the dealer won."""
    results, work = np.zeros((games, 3)), workspace()
    work.choosing.generator = ~seed
    return results[
        : _play(players.knowledge(), work, rules.new_game(DEALER), script, seed, results)
    ]


@kernel
def _play(
    known: Knowledge,
    work: Workspace,
    game: Game,
    script: Script,
    generator: np.uint64,
    results: NDArray[np.float64],
) -> int:
    pack, both, played = np.arange(52), np.full(2, EXPERT), 0
    for _ in range(_MOST_TRIES * len(results)):
        # Starting from a sorted pack, scripts that share a seed deal the other seat the same cards.
        pack[:] = np.arange(52)
        generator = referee.shuffle(pack, generator)
        later = ~generator
        for place, card in enumerate((*script.cards, script.cut)):
            if card != UNSEEN:
                to, at = 12 if place == 6 else 6 * script.seat + place, np.argmax(pack == card)
                pack[to], pack[at] = card, pack[to]
        deal_at(game, pack, HOME - script.needs[PONE], HOME - script.needs[DEALER])
        if not _follow(known, work, game, script, results[played]):
            continue
        referee.play_deal(game, both, known, work)
        while game.winner == NOBODY:
            later = referee.shuffle(pack, later)
            rules.deal(game, pack)
            referee.play_deal(game, both, known, work)
        results[played, WON], played = game.winner == DEALER, played + 1
        if played == len(results):
            break
    return played


@inner
def _follow(
    known: Knowledge, work: Workspace, game: Game, script: Script, stated: NDArray[np.float64]
) -> bool:
    for seat in (PONE, DEALER):
        first, second = 4, 5
        if seat != script.seat or script.cards[0] == UNSEEN:
            option = players.choose_throw(EXPERT, known, work, rules.view_from(game, seat))
            first, second = SPLITS[option, 4], SPLITS[option, 5]
            stated[seat] = work.throws.worths[option]
        rules.throw(game, first, second)
    rules.turn_cut(game)
    for age in range(pegging.moves_in(script.moves) - 1, -1, -1):
        seat, rank, place = pegging.turn(game.position), pegging.move_in(script.moves, age), 0
        if seat != script.seat:
            place = players.choose_card(EXPERT, known, work, rules.view_from(game, seat))
        while seat == script.seat and game.hands[seat, place] >> 2 != rank:
            place += 1
        if game.hands[seat, place] >> 2 != rank:
            return False
        rules.lay(game, place)
    return True
