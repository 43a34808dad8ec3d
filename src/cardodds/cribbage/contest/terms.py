"""What a match is to be: who plays, by what rules and from what score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cardodds.cribbage.contest.players import NAMES, Bot
from cardodds.cribbage.contest.programs import PREFIX
from cardodds.cribbage.play.asking import Question
from cardodds.cribbage.play.rules import Rules, Scores
from cardodds.cribbage.play.scores import Score, read_sides
from cardodds.errors import AmbiguousError, ImpossibleError, UnreadableError, named, quoted
from cardodds.probability.players import name_of

type Entrant = str | Callable[[Question], Any]


@dataclass(frozen=True)
class Terms:
    entrants: tuple[Entrant, ...]  # by side
    rules: Rules
    start: Scores | None  # from the first dealer's left
    duplicate: bool

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(name_for, self.entrants))

    @property
    def has_programs(self) -> bool:
        return any(map(is_program, self.entrants))

    @property
    def is_compiled(self) -> bool:
        """Whether the compiled referee can play it."""
        return self.rules.is_usual and all(entrant in NAMES for entrant in self.entrants)


def name_for(entrant: Entrant) -> str:
    if isinstance(entrant, str):
        return entrant
    return entrant.name if isinstance(entrant, Bot) else name_of(entrant)


def is_program(entrant: Entrant) -> bool:
    return isinstance(entrant, str) and entrant not in NAMES


def read_entrants(players: Sequence[object], rules: Rules) -> tuple[Entrant, ...]:
    entrants = tuple(map(_read_entrant, players))
    if len(entrants) == rules.sides:
        return entrants
    if len(entrants) == 3 and rules.players == 2:
        raise ImpossibleError(t"A third player needs {named('players')} 3.", "third")
    raise ImpossibleError(
        f"Name one player for each of the {rules.sides} sides, not {len(entrants)}.", "third"
    )


def _read_entrant(player: object) -> Entrant:
    if type(player) is Bot and player.aim == "win":
        return player.name
    return player if callable(player) else read_player(str(player))


def read_player(player: str) -> str:
    name = str(player).lower()
    if name in NAMES:
        return name
    if name.startswith(PREFIX):
        return player
    raise UnreadableError(
        f"{quoted(player)} is not a player: use {', '.join(NAMES)} or {PREFIX}PROGRAM.", "player"
    )


def read_start(score: Score | None, rules: Rules) -> Scores | None:
    """Each side's score, from the first dealer's left."""
    if score is None:
        return None
    scores, dealer = read_sides(score, rules)
    if dealer is None:
        raise AmbiguousError("Put a star on the dealer's score, as in 117-118*.", "score")
    return scores[dealer + 1 :] + scores[: dealer + 1]
