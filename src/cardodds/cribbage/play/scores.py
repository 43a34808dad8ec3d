"""Reading a score as cribbage players write it: yours first, a star on the dealer's."""

import re
from itertools import batched
from typing import NamedTuple

from cardodds.cribbage.play.game import HOME
from cardodds.cribbage.play.rules import Rules, Scores
from cardodds.cribbage.questions import read_seat
from cardodds.errors import (
    AmbiguousError,
    ImpossibleError,
    UnreadableError,
    as_text,
    named,
    quoted,
    read_flag,
)

type Score = Standing | str | tuple[int, int] | list[int]

_SIDE = r"(\*? ?)(-?\d{1,9})( ?\*?)"
_APART = r" ?(?:[-\u2010-\u2015\u2212:,;/ ]|to) ?"
_SCORE, _THREE_SCORES = (
    re.compile(_APART.join([_SIDE] * sides), re.ASCII | re.IGNORECASE) for sides in (2, 3)
)


class Standing(NamedTuple):
    """Scores as in a game to 121. A shorter game's are written without their `head_start`."""

    score: int
    other_score: int
    dealer: bool  # whether the first score is the dealer's
    head_start: int = 0

    @property
    def need(self) -> int:
        return HOME - self.score

    @property
    def their_need(self) -> int:
        return HOME - self.other_score

    @property
    def on_the_board(self) -> tuple[int, int]:
        return self.score - self.head_start, self.other_score - self.head_start

    def __str__(self) -> str:
        mine, theirs = self.on_the_board
        return f"{mine}{'*' * self.dealer}-{theirs}{'*' * (not self.dealer)}"


def read_standing(
    score: Score, dealer: bool | None = None, pone: bool | None = None, target: int = HOME
) -> Standing:
    """
    >>> read_standing("111*-102")
    Standing(score=111, other_score=102, dealer=True, head_start=0)
    """
    if isinstance(score, Standing):
        return score
    text = _written(score)
    if not (found := _SCORE.fullmatch(" ".join(text.split()))):
        raise UnreadableError(
            f"{quoted(text)} is not a score: write it like 111*-102, yours first.", "score"
        )
    scores = _on_the_board(int(found[2]), target), _on_the_board(int(found[5]), target)
    if text.count("*") > 1:
        raise AmbiguousError(
            f"{quoted(text)} has two stars, but only the dealer's score takes one.", "score"
        )
    head_start = Rules(target=target).head_start
    scores = scores[0] + head_start, scores[1] + head_start
    if "*" not in text:
        return Standing(*scores, read_seat(dealer, pone), head_start)
    starred = "*" in found[1] + found[3]
    if read_seat(dealer, pone, default=starred) != starred:
        said, option = ("you deal", "pone") if starred else ("they deal", "dealer")
        raise ImpossibleError(
            t"The star in {quoted(text)} says that {said}, which contradicts {named(option)}.",
            "score",
        )
    return Standing(*scores, starred, head_start)


def read_situation(
    score: Score | None,
    dealer: bool | None,
    pone: bool | None,
    match_points: bool,
    target: int = HOME,
) -> tuple[bool, Standing | None]:
    """Whether you deal, and the score if one is given."""
    if score is not None:
        standing = read_standing(score, dealer, pone, target)
        return standing.dealer, standing
    if read_flag("match_points", match_points):
        raise ImpossibleError(t"{named('match_points')} needs the {named('score')}.", "score")
    return read_seat(dealer, pone), None


def read_sides(score: Score, rules: Rules) -> tuple[Scores, int | None]:
    """Every side's score as it stands on the board, and the side that has the star, if any.

    >>> read_sides("20-31*-18", Rules(players=3, sides=3))
    ((20, 31, 18), 1)
    """
    text = _written(score)
    if rules.sides == 2:
        standing = read_standing(text, None if "*" in text else True, target=rules.target)
        return standing.on_the_board, int(not standing.dealer) if "*" in text else None
    if not (found := _THREE_SCORES.fullmatch(" ".join(text.split()))) or text.count("*") > 1:
        raise UnreadableError(
            f"{quoted(text)} is not a score for three players: write it like 20-31*-18, in the "
            "order of play, with a star on the dealer's.",
            "score",
        )
    sides = [*batched(found.groups(), 3, strict=True)]
    scores = tuple(_on_the_board(int(points), rules.target) for _, points, _ in sides)
    return scores, next((side for side, parts in enumerate(sides) if "*" in "".join(parts)), None)


def _written(score: Score) -> str:
    several = isinstance(score, tuple | list) and not isinstance(score, Standing)
    return "-".join(map(as_text, score)) if several else as_text(score)


def _on_the_board(points: int, target: int) -> int:
    if not 0 <= points < target:
        raise ImpossibleError(f"A score runs from 0 to {target - 1}, not {points}.", "score")
    return points
