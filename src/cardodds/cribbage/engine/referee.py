"""Compiled games between players, in duplicate pairs. They pause for a recorder."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from cardodds.compiled import inner, lean_kernel
from cardodds.cribbage.engine.players import Knowledge, choose_card, choose_throw
from cardodds.cribbage.engine.throwing.options import SPLITS
from cardodds.cribbage.engine.workspace import Workspace
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play.game import CUTTING, DEALT_OUT, NOBODY, PLAYING, Game
from cardodds.layout import Int, Ints, Seed
from cardodds.probability.splitmix import below, next_bits

FINISHED, DEAL_ENDED = range(2)  # why `play_on` returned
# A pair's row: then each player's points, by how they were scored.
GAMES, DEALS, WINS, SKUNKS, SKUNKED, FIRST_DEALER_WINS, POINTS = range(7)
COLUMNS = POINTS + 8


class Series:
    players: Annotated[Ints, 2]
    games: Int
    target: Int
    scores: Annotated[Ints, 2]  # that each game starts from: its first pone's and dealer's
    duplicate: Int  # whether both games of a pair get the same cards in each seat
    pausing: Int  # whether to return after every deal
    started: Int  # games
    seeds: Seed
    pair_seed: Seed
    shuffle: Seed
    pack: Annotated[Ints, 52]


@lean_kernel
def play_on(
    series: Series, game: Game, known: Knowledge, work: Workspace, rows: NDArray[np.int64]
) -> int:
    """Play to the end, or if pausing to the end of a deal."""
    while True:
        if not series.started or (game.winner != NOBODY and game.phase == DEALT_OUT):
            if series.started == series.games:
                return FINISHED
            _start(series, game)
        row = rows[(series.started - 1) // 2]
        if game.phase == DEALT_OUT:
            series.shuffle = shuffle(series.pack, series.shuffle)
            rules.deal(game, series.pack)
            row[DEALS] += 1
        play_deal(game, series.players, known, work)
        game.phase = DEALT_OUT
        if game.winner != NOBODY:
            _add_up(game, (series.started - 1) % 2, row)
        if series.pausing:
            return DEAL_ENDED


@inner
def play_deal(game: Game, players: Ints, known: Knowledge, work: Workspace) -> None:
    """Play on to the end of the deal or the game."""
    while game.phase < CUTTING:
        seat = rules.seat_to_move(game)
        player = players[rules.player_in(game, seat)]
        option = choose_throw(player, known, work, rules.view_from(game, seat))
        rules.throw(game, SPLITS[option, 4], SPLITS[option, 5])
    if game.phase == CUTTING:
        rules.turn_cut(game)
    while game.phase == PLAYING and game.winner == NOBODY:
        if rules.must_go(game):
            rules.go(game)
            continue
        seat = rules.seat_to_move(game)
        player = players[rules.player_in(game, seat)]
        rules.lay(game, choose_card(player, known, work, rules.view_from(game, seat)))
    while game.phase < DEALT_OUT and game.winner == NOBODY:
        rules.count_show(game, rules.points_to_show(game))


@inner
def shuffle(pack: Ints, state: np.uint64) -> np.uint64:
    """Bring thirteen random cards to the top."""
    for place in range(13):
        state, skip = below(state, 52 - place)
        pack[place], pack[place + skip] = pack[place + skip], pack[place]
    return state


@inner
def _start(series: Series, game: Game) -> None:
    if series.started % 2 == 0 or not series.duplicate:
        series.seeds, series.pair_seed = next_bits(series.seeds)
    series.shuffle = series.pair_seed
    for card in range(52):
        series.pack[card] = card
    rules.start(game, series.started % 2, series.target)
    for seat in range(2):
        game.scores[seat ^ 1 ^ series.started % 2] = series.scores[seat]
    series.started += 1


@inner
def _add_up(game: Game, first_dealer: int, row: NDArray[np.int64]) -> None:
    row[GAMES] += 1
    row[WINS] += game.winner == 0
    row[FIRST_DEALER_WINS] += game.winner == first_dealer
    row[SKUNKS + game.winner] += rules.skunks(game.scores[1 - game.winner], game.target) > 0
    for player in range(2):
        for kind in range(4):
            row[POINTS + 4 * player + kind] += game.points[player, kind]
