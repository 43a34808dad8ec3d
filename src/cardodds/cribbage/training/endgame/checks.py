"""`measure endgame`: what the engine says near home, against what happens when it is played out."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from cardodds.cards import PACK
from cardodds.cribbage.advice.throwing.discarding import discard
from cardodds.cribbage.engine import players, weighing
from cardodds.cribbage.engine.pegging import search
from cardodds.cribbage.engine.workspace import MOST_HANDS
from cardodds.cribbage.play import game as rules
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.game import HOME, NOBODY, PLAYING, Game, View
from cardodds.cribbage.play.pegging import DEALER, PONE
from cardodds.cribbage.training.board import deal_at
from cardodds.cribbage.training.endgame.findings import BestReply, EndgameCheck, Figure, mean_of
from cardodds.cribbage.training.endgame.playing_out import WON, Script, play_out
from cardodds.cribbage.training.steps import counter
from cardodds.probability import Progress, Run

type Needs = tuple[int, int]
type Lots = np.random.Generator

_WORST, _REPLAYS = 10, 20  # the worst scores are played this many times as often again
_RIVALS = 3  # of the advised throw: the next best by the model
_REPLY_NEEDS = ((1, 1), (2, 2), (4, 4), (8, 3), (6, 10), (12, 12))


def check_endgame(
    deals: int = 1000,
    holes: int = 14,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> EndgameCheck:
    run, scores = Run(seed, jobs), [*product(range(1, holes + 1), range(1, holes + 1))]
    seeds, samples = np.random.SeedSequence(run.seed), max(deals // 25, 2)
    replies = [needs for needs in _REPLY_NEEDS if max(needs) <= holes]
    done = counter(progress, len(scores) + min(_WORST, len(scores)) + 2 * samples + len(replies))

    def each[Found](check: Callable[[Needs, Lots], Found], among: Sequence[Needs]) -> list[Found]:
        found, lots = [], map(np.random.default_rng, seeds.spawn(len(among)))
        with ThreadPoolExecutor(run.jobs) as threads:
            for one in threads.map(check, among, lots):
                found.append(one)
                done()
        return found

    best = each(partial(_best_throws, deals), scores)
    errors = [max(abs(figure.error) for figure in seats) for seats in best]
    worst = [scores[place] for place in np.argsort(errors)[::-1][:_WORST]]
    replayed = each(partial(_best_throws, deals * _REPLAYS), worst)
    some = [
        scores[at] for at in np.random.default_rng(run.seed).integers(len(scores), size=samples)
    ]
    throws = each(partial(_rivals, deals // 2), some)
    return EndgameCheck(
        deals,
        run.seed,
        tuple(figure for seats in best for figure in seats),
        tuple(figure for seats in replayed for figure in seats),
        tuple(figure for figures, _ in throws for figure in figures),
        tuple(figure for figures in each(partial(_cards, deals), some) for figure in figures),
        mean_of([gain for _, gain in throws]),
        tuple(each(partial(_best_reply, max(deals // 8, 2)), replies)),
    )


def _best_throws(deals: int, needs: Needs, lots: Lots) -> list[Figure]:
    results = play_out(Script(needs), deals, _seed(lots))
    return [
        Figure.of(_score(needs, seat), "", results[:, seat], _wins(results, seat))
        for seat in (PONE, DEALER)
    ]


def _rivals(games: int, needs: Needs, lots: Lots) -> tuple[list[Figure], float]:
    """The best few throws of one deal, and what the one that does best in a trial then gains."""
    seat, cards = int(lots.integers(2)), [PACK[card] for card in lots.permutation(52)[:6]]
    advice = discard(cards, score=_score(needs, seat))
    by_ranks = {tuple(sorted(card.rank for card in o.keep)): o for o in advice.options[::-1]}
    options = sorted(by_ranks.values(), key=advice.options.index)[: 1 + _RIVALS]
    scripts = [Script(needs, seat, tuple(map(int, (*o.keep, *o.throw)))) for o in options]
    trial, test = _seed(lots), _seed(lots)
    wins = [_wins(play_out(script, games, trial), seat) for script in scripts]
    figures = [
        Figure.of(_score(needs, seat), " ".join(map(str, option.keep)), option.win or 0, won)
        for option, won in zip(options, wins, strict=True)
    ]
    if not (chosen := int(np.argmax([won.mean() for won in wins]))):
        return figures, 0.0
    rival, advised = (_wins(play_out(scripts[at], 2 * games, test), seat) for at in (chosen, 0))
    return figures, float(rival.mean() - advised.mean())


def _cards(games: int, needs: Needs, lots: Lots) -> list[Figure]:
    """Any one legal card, at one of the first three turns of a deal between two experts."""
    choose, turn = partial(players.choose, players.EXPERT, players.knowledge()), lots.integers(3)
    for game, view in _turns(needs, lots, lambda view: choose(weighing.workspace(), view)[0]):
        if pegging.moves_in(view.moves) == turn:
            worths = weighing.weigh_cards(view, "win").worths
            rank = int(lots.choice(np.flatnonzero(np.isfinite(worths))))
            cards, moves = (*view.kept, *view.thrown), pegging.with_move(view.moves, rank)
            script = Script(needs, view.seat, cards, int(game.cut), moves)
            wins = _wins(play_out(script, games, _seed(lots)), view.seat)
            choice = f"{PACK[4 * rank].name} as card {turn + 1}"
            return [Figure.of(_score(needs, view.seat), choice, worths[rank], wins)][
                : len(wins) - 1
            ]
    return []


def _best_reply(deals: int, needs: Needs, lots: Lots) -> BestReply:
    """What an exact best reply gains is what it thinks the model's own cards lose, added up."""
    known, work, losses = players.knowledge(), weighing.workspace(), np.zeros((deals, 2))
    exactly = search.Task(False, MOST_HANDS, False, search.EVERY_RANK)

    def lay(lost: NDArray[np.float64], view: View) -> int:
        rank = players.endgame_rank(work, known.model, view)
        search.weigh_cards(work, known.model, known.stakes[view.seat], view, exactly)
        lost[view.seat] += work.choosing.worths.max() - work.choosing.worths[rank]
        return [card >> 2 for card in view.kept].index(rank)

    for lost in losses:
        for _ in _turns(needs, lots, partial(lay, lost)):
            pass
    return BestReply(_score(needs, PONE), *map(mean_of, (*losses.T, losses.sum(1))))


def _turns(needs: Needs, lots: Lots, lay: Callable[[View], int]) -> Iterator[tuple[Game, View]]:
    """Each turn of one deal's play. Experts throw, and `lay` gives the place of each card."""
    game, work = rules.new_game(DEALER), weighing.workspace()
    work.choosing.generator = _seed(lots)
    deal_at(game, lots.permutation(52), HOME - needs[PONE], HOME - needs[DEALER])
    for _ in (PONE, DEALER):
        rules.throw(game, *players.choose(players.EXPERT, players.knowledge(), work, _view(game)))
    rules.turn_cut(game)
    while game.phase == PLAYING and game.winner == NOBODY:
        if rules.must_go(game):
            rules.go(game)
        else:
            yield game, _view(game)
            rules.lay(game, lay(_view(game)))


def _view(game: Game) -> View:
    return rules.view_from(game, rules.seat_to_move(game))


def _wins(results: NDArray[np.float64], seat: int) -> NDArray[np.float64]:
    return results[:, WON] if seat == DEALER else 1 - results[:, WON]


def _score(needs: Needs, seat: int) -> str:
    pone, dealer = (HOME - need for need in needs)
    return f"{dealer}*-{pone}" if seat == DEALER else f"{pone}-{dealer}*"


def _seed(lots: Lots) -> np.uint64:
    return lots.integers(2**64, dtype=np.uint64)
