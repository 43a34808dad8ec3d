"""The built-in players, as objects that answer questions."""

from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from cardodds.cards import Card
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.play.asking import UNSEEDED, Question
from cardodds.errors import one_of, read_flag
from cardodds.probability.runner import choose_seed

if TYPE_CHECKING:
    from cardodds.cribbage.engine.workspace import Workspace

NAMES = ("random", "greedy", "fast", "expert")  # in the order of the engine's codes


class Bot:
    """A built-in player of every game. The same seed and questions give the same answers.

    In a match it draws on the question's generator instead, as any Python player should.
    """

    def __init__(
        self, player: str = "expert", seed: int | None = None, *, match_points: bool = False
    ) -> None:
        self.name, self.seed = one_of("player", str(player).lower(), NAMES), choose_seed(seed)
        self.aim: Aim = "match points" if read_flag("match_points", match_points) else "win"
        self._random = Random(self.seed)

    def answer(self, question: Question) -> tuple[Card, ...]:
        """The cards to throw, or one to lay."""
        random = self._random if question.random is UNSEEDED else question.random
        if not question.rules.is_usual:
            from cardodds.cribbage.variants.players import choose

            return choose(self.name, question, self.aim, random)
        from cardodds.cribbage.engine import players

        if random is question.random:
            self._work.choosing.generator = random.getrandbits(63)  # type: ignore[assignment]
        view, code = question.view(), NAMES.index(self.name)
        places = players.choose(code, players.knowledge(code, self.aim), self._work, view)
        return tuple(Card((*view.kept, *view.thrown)[place]) for place in dict.fromkeys(places))

    __call__ = answer

    @cached_property
    def _work(self) -> Workspace:
        from cardodds.cribbage.engine.workspace import new_workspace

        return new_workspace(self.seed)

    def __getstate__(self) -> dict[str, Any]:
        """Another process makes a workspace of its own."""
        return {name: value for name, value in vars(self).items() if name != "_work"}

    def __repr__(self) -> str:
        return f"Bot({self.name!r}, seed={self.seed})"


def bot(player: str = "expert", seed: int | None = None) -> Bot:
    """
    >>> asked = '{"ask": "discard", "dealer": true, "score": [0, 0], "hand": %s}'
    >>> bot("fast").answer(Question.from_json(asked % '["5S", "5H", "JS", "QD", "2D", "3C"]'))
    (Card('2D'), Card('3C'))
    """
    return Bot(player, seed)
