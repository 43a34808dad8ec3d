"""`python -m benchmarks.tricks_checks.strength GAME SHUFFLES [SEED]`: `expert` against OpenSpiel.

OpenSpiel deals, referees and scores. Each shuffle is played with `expert` in each seat, or as each
partnership. Within a shuffle the peer answers a repeated question as it did before, which saves
time and makes the plays differ only where `expert` does.
"""

import random
import sys
import time
from collections import Counter

import pyspiel

from benchmarks.tricks_checks.mirror import GO_ALONE, WITH_PARTNER, Mirror, load
from cardodds.probability import Estimate
from cardodds.results import signed
from cardodds.tricks.contest.referee import expert_move
from cardodds.tricks.games import read_game
from cardodds.tricks.model.deal import ALONE, BIDDING, PASS

SIMULATIONS = 10_000


class Match:
    def __init__(self, name: str, seed: int) -> None:
        self.game, self.chance = read_game(name), random.Random(seed)
        self.referee = load(self.game)
        self.peer = pyspiel.ISMCTSBot(
            seed,
            pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=self.game.swing,
            max_simulations=SIMULATIONS,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        self.seconds, self.decisions = Counter(), Counter()

    def shuffle(self) -> float:
        """The mean edge over one shuffle's plays."""
        mirror, answers = Mirror.deal(self.game, self.referee, self.chance), {}
        sides = 2 if self.game.partners else self.game.players
        return sum(self.play(mirror, side, sides, answers) for side in range(sides)) / sides

    def play(self, mirror: Mirror, side: int, sides: int, answers: dict) -> float:
        state, actions, alone = mirror.start.clone(), [], False
        while not state.is_terminal():
            ours, legal = state.current_player() % sides == side, state.legal_actions()
            began, asked = time.process_time(), True
            if len(legal) == 1:
                action, asked = legal[0], False
            elif ours and self.game.calls_trumps and GO_ALONE in legal:
                action, asked = GO_ALONE if alone else WITH_PARTNER, False
            elif ours:
                table = mirror.table()
                for _, move in mirror.moves(actions):
                    table.push(move)
                move = expert_move(table, self.chance.getrandbits(63))
                if self.game.calls_trumps and table.phase == BIDDING and move != PASS:
                    alone, move = move >= ALONE, move % ALONE
                action = next(each for each in legal if mirror.move(each) == move)
            else:
                if asked := tuple(actions) not in answers:
                    answers[tuple(actions)] = self.peer.step(state)
                action = answers[tuple(actions)]
            self.seconds[ours] += (time.process_time() - began) * asked
            self.decisions[ours] += asked
            actions.append(action)
            state.apply_action(action)
        scores = state.returns()
        if self.game.partners:
            return scores[side]
        return scores[side] - (sum(scores) - scores[side]) / (sides - 1)


def main(name: str, shuffles: int, seed: int = 1) -> None:
    match, total, squares = Match(name, seed), 0.0, 0.0
    expert_move(Mirror.deal(match.game, match.referee, match.chance).table(), 0)  # compile
    for done in range(1, shuffles + 1):
        edge = match.shuffle()
        total, squares = total + edge, squares + edge**2
        ours, theirs = (1e3 * match.seconds[who] / match.decisions[who] for who in (True, False))
        print(
            f"{done} shuffles: {signed(Estimate.of_mean(total, squares, done))} points a deal, "
            f"at {ours:.1f} ms a decision against {theirs:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
