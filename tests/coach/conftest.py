import random

import pytest

from cardodds.coach import Coach


@pytest.fixture
def club():
    return Coach()


@pytest.fixture
def play_on():
    """Yield each view of a game, then make a move at random."""

    def views(game, seed=0):
        rng, view = random.Random(seed), game.view()
        while True:
            yield view
            if view.phase == "over":
                return
            if view.phase == "count":
                choice = max(0, game.hint().total + rng.choice([-2, 0, 0, 1]))
            else:
                choice = rng.sample(
                    view.legal, {"discard": view.throws, "peg": 1, "next": 0}[view.phase]
                )
            view = game.move(view.move, choice or ("" if view.phase == "next" else 0))

    return views
