"""What scores in a hand, and the words that players count it in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from cardodds.cards import Card
from cardodds.results import Fields

_TO_TWENTY = (
    *("nothing", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen", "twenty"),
)
_NUMBERS = (*_TO_TWENTY, *(f"twenty-{unit}" for unit in _TO_TWENTY[1:10]))
_PAIRS = {1: "a pair", 3: "three of a kind", 6: "four of a kind"}


@dataclass(frozen=True)
class Combination(Fields):
    kind: str  # fifteen, pair, run, flush or nobs
    cards: tuple[Card, ...]
    points: int
    places: tuple[int, ...]  # of those cards: from 0 as given, with the cut last


def aloud(combinations: Sequence[Combination]) -> str:
    phrases, total = [], 0
    for words, points in _calls(combinations):
        total += points
        if words == "fifteen":
            phrases.append(f"fifteen {_NUMBERS[total]}")
        elif words == "his nobs":
            phrases.append("one for his nobs" + (f" is {_NUMBERS[total]}" if phrases else ""))
        else:
            phrases.append(f"{words} is {_NUMBERS[total]}")
    if len(phrases) > 1 and combinations[-1].kind != "fifteen":
        phrases[-1] = f"and {phrases[-1]}"
    return ", ".join(phrases) or "nineteen, as players call a hand with no points"


def _calls(combinations: Sequence[Combination]) -> Iterator[tuple[str, int]]:
    """What is said in one breath: each fifteen, each rank's pairs, all the runs."""
    for kind, group in groupby(combinations, lambda found: found.kind):
        same = list(group)
        points = sum(found.points for found in same)
        match kind:
            case "fifteen":
                yield from ((kind, found.points) for found in same)
            case "pair":
                for _, of_rank in groupby(same, lambda found: found.cards[0].rank):
                    pairs = len(list(of_rank))
                    yield _PAIRS[pairs], 2 * pairs
            case "run":
                runs = "a run" if len(same) == 1 else f"{_NUMBERS[len(same)]} runs"
                yield f"{runs} of {_NUMBERS[same[0].points]}", points
            case "flush":
                yield f"a flush of {_NUMBERS[points]}", points
            case "nobs":
                yield "his nobs", points
