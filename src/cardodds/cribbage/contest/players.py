"""The built-in players, as objects that answer questions."""

from cardodds.cards import Card
from cardodds.cribbage.engine.stakes import Aim
from cardodds.cribbage.play.asking import Question
from cardodds.errors import one_of, read_flag
from cardodds.probability.runner import choose_seed

NAMES = ("random", "greedy", "fast", "expert")  # in the order of the engine's codes


class Bot:
    """A built-in player. The same seed and questions give the same answers."""

    def __init__(
        self, player: str = "expert", seed: int | None = None, *, match_points: bool = False
    ) -> None:
        self.name, self.seed = one_of("player", str(player).lower(), NAMES), choose_seed(seed)
        from cardodds.cribbage.engine.workspace import new_workspace

        self._work = new_workspace(self.seed)
        self._aim: Aim = "match points" if read_flag("match_points", match_points) else "win"

    def answer(self, question: Question) -> tuple[Card, ...]:
        """Two cards to throw, or one to lay."""
        from cardodds.cribbage.engine import players

        view, code = question.view(), NAMES.index(self.name)
        places = players.choose(code, players.knowledge(code, self._aim), self._work, view)
        return tuple(Card((*view.kept, *view.thrown)[place]) for place in dict.fromkeys(places))

    def __repr__(self) -> str:
        return f"Bot({self.name!r}, seed={self.seed})"


def bot(player: str = "expert", seed: int | None = None) -> Bot:
    """
    >>> asked = '{"ask": "discard", "dealer": true, "score": [0, 0], "hand": %s}'
    >>> bot("fast").answer(Question.from_json(asked % '["5S", "5H", "JS", "QD", "2D", "3C"]'))
    (Card('2D'), Card('3C'))
    """
    return Bot(player, seed)
