"""`python -m benchmarks.tricks_checks.chances GAME DEALS [SEED]`: are the chances honest?

Every seat bids as `tricks bid` advises, with a shorter think, and plays as `expert`.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator

from cardodds.layout import blank
from cardodds.probability import Estimate
from cardodds.results import percent
from cardodds.tricks.contest.referee import expert_move
from cardodds.tricks.engine.playouts import shuffle
from cardodds.tricks.engine.thinking import MADE, think
from cardodds.tricks.engine.workspace import new_workspace
from cardodds.tricks.games import Game, read_game
from cardodds.tricks.model.deal import BIDDING, OVER, PASS, Deal
from cardodds.tricks.model.rules import rules_of
from cardodds.tricks.model.scoring import is_made
from cardodds.tricks.model.table import Table

BID_SECONDS = 0.015


def dealt(game: Game, chance: random.Random) -> Table:
    deal = blank(Deal)
    shuffle(rules_of(game), deal, new_workspace(game.name, [], chance.getrandbits(63)))
    return Table.of(game, deal)


def bids(game: Game, chance: random.Random) -> Iterator[tuple[float, bool]]:
    """One deal's contracts: the chance that each was given, and whether it was made."""
    table, given = dealt(game, chance), {}
    while table.phase != OVER:
        seed = chance.getrandbits(63)
        if table.phase == BIDDING:
            best = think(table, seed, BID_SECONDS)[0]
            if not (game.calls_trumps and best.move == PASS):
                given[table.turn] = best.means[MADE + table.turn]
            table.push(best.move)
        else:
            table.push(expert_move(table, seed))
    return ((said, is_made(table.rules, table.deal, seat)) for seat, said in given.items())


def main(name: str, deals: int, seed: int = 1) -> None:
    game, chance, groups = read_game(name), random.Random(seed), defaultdict(list)
    for _ in range(deals):
        for said, made in bids(game, chance):
            groups[f"{min(int(10 * said), 9)}0s"].append((said, made))
            groups["all"].append((said, made))
    print("| chance given | bids | mean given | made |\n|---|--:|--:|--:|")
    for group, cases in sorted(groups.items()):
        said, made = map(sum, zip(*cases, strict=True))
        rate = percent(Estimate.of_proportion(made, len(cases)))
        print(f"| {group} | {len(cases):,} | {percent(said / len(cases))} | {rate} |")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
