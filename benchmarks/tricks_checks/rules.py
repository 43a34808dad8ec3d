"""`python -m benchmarks.tricks_checks.rules [DEALS]`: our rules against OpenSpiel's referee."""

import random
import sys

from benchmarks.tricks_checks.mirror import Mirror, load
from cardodds.tricks.games import Game, read_game
from cardodds.tricks.model.deal import ALONE, BIDDING, OVER, PASS
from cardodds.tricks.model.rules import CARDS
from cardodds.tricks.model.scoring import points, score


def agrees(mirror: Mirror, chance: random.Random) -> bool:
    """Play at random, and compare every turn and its legal moves. False if no score compares."""
    game, state, asked = mirror.game, mirror.start.clone(), []
    while not state.is_terminal():
        asked.append((state.current_player(), state.legal_actions()))
        state.apply_action(chance.choice(asked[-1][1]))
    table = mirror.table()
    for place, move in mirror.moves(state.history()[-len(asked) :]):
        player, actions = asked[place]
        ours = set(table.legal())
        if game.calls_trumps and table.phase == BIDDING:
            ours -= set(range(ALONE, PASS))
        theirs = set(map(mirror.move, actions))
        if game.nil and table.phase == BIDDING:
            # OpenSpiel alone keeps a side's two bids within the 13 tricks.
            ours = {bid for bid in ours if bid + table.deal.bids[table.turn ^ 2] <= 13}
        elif game.nil and not table.deal.laid:
            # Nor does it ever count spades as broken.
            ours = {card for card in ours if CARDS[card].suit != game.trump} or ours
        assert (table.turn, ours) == (mirror.seat(player), theirs), (
            f"{state}\n{ours ^ theirs} at {place}"
        )
        table.push(move)
    assert table.phase == OVER, state
    rules, deal = table.rules, table.deal
    # OpenSpiel counts a nil bidder's tricks towards the partner's bid, and charges for ten bags.
    if game.nil and any(
        (not deal.bids[seat] and deal.taken[seat]) or deal.wanted[seat] <= -10 for seat in range(4)
    ):
        return False
    ours = points if game.calls_trumps else score
    scores = [ours(rules, deal, mirror.seat(player)) for player in range(game.players)]
    assert scores == state.returns(), state
    return True


def any_table(name: str, chance: random.Random) -> Game:
    if name == "oh-hell":
        players = chance.randint(3, 7)
        return read_game(name, players, chance.randint(1, 51 // players))
    if name == "spades":
        return read_game(name, house="no-bags")
    return read_game(name, house=chance.choice([None, "dealer-may-pass"]))


def main(deals: int = 10_000) -> None:
    chance = random.Random(1)
    for name in ("oh-hell", "spades", "euchre"):
        tables = (any_table(name, chance) for _ in range(deals))
        scored = sum(agrees(Mirror.deal(game, load(game), chance), chance) for game in tables)
        print(
            f"{name}: moves and winners agree in {deals:,} deals, "
            f"and scores in all {scored:,} under the same rules"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
