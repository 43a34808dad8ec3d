"""Why one keep wins more endgames than another: the stage of the deal that makes the difference.

The deal is a chain of chances to go out. Each link of the better keep is put into the other's chain
in turn, and the link that gains the most is the reason.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cardodds.cards import Card, spell
from cardodds.cribbage.advice.endings import share
from cardodds.cribbage.advice.throwing.at_score import cuts_covered
from cardodds.cribbage.advice.throwing.options import Option
from cardodds.cribbage.advice.wording import any_of
from cardodds.cribbage.play import pegging
from cardodds.cribbage.play.packed import packed_view
from cardodds.cribbage.play.scores import Standing
from cardodds.cribbage.play.seat_view import SeatView
from cardodds.results import percent, points

_LIKELY_LEADS = 0.03  # leads that are made less often than this, in all, aren't worth naming


class _Link(NamedTuple):
    words: str
    ours: bool  # whether it is we who win there
    chance: float  # over all deals


def cause(standing: Standing, best: Option, other: Option) -> str:
    links = zip(_chain(best), _chain(other), _gains(best, other), strict=True)
    # A link can gain and still come up less often, if the deal reaches it less.
    telling = [
        (gain, one, two) for one, two, gain in links if (one.chance > two.chance) == one.ours
    ]
    _, link, other_link = max(telling)
    figures = f"{link.words} {share(link.chance)} of the time against {share(other_link.chance)}"
    if detail := _detail(standing, best, other, link.words):
        return f"{detail}, so {figures}"
    return f"with {spell(best.keep)} {figures}"


def _chain(option: Option) -> list[_Link]:
    ends, dealer = option.endings, option.is_dealers
    assert ends
    pegs = (
        _Link("they peg out", False, ends.they_peg_out),
        _Link("you peg out", True, ends.you_peg_out),
    )
    counts = (
        _Link("they count out", False, ends.they_count_out),
        _Link("you count out", True, ends.you_count_out),
    )
    later = _Link("you win in a later deal", True, max(0, (option.win or 0) - ends.won_now(dealer)))
    return [pegs[dealer], pegs[not dealer], counts[not dealer], counts[dealer], later]


def _gains(best: Option, other: Option) -> list[float]:
    """What each link adds to the chance to win. They add up to the whole gap."""
    better, worse = _given_reached(best), _given_reached(other)
    ours, wins = [link.ours for link in _chain(best)], []
    for swapped in range(len(better) + 1):
        win = 0.0
        for chance, is_ours in reversed(
            [*zip(better[:swapped] + worse[swapped:], ours, strict=True)]
        ):
            win = chance * is_ours + (1 - chance) * win
        wins.append(win)
    return [after - before for before, after in pairwise(wins)]


def _given_reached(option: Option) -> list[float]:
    assert option.endings
    reached, chances = 1 - option.endings.heels, []
    for link in _chain(option):
        chances.append(min(link.chance / reached, 1) if reached > 1e-9 else 0.0)
        reached -= link.chance
    return chances


def _detail(standing: Standing, best: Option, other: Option, way: str) -> str:
    """The plain fact about the cards that lies behind a link, if there is one."""
    keep, throw = spell(best.keep), spell(best.throw)
    if way == "you peg out" and standing.dealer:
        return _leads_covered(standing, best, other)
    if way == "you count out" and (cuts := cuts_covered(standing.need, best, other)):
        return cuts
    if way in ("you count out", "you win in a later deal") and best.net > other.net + 0.1:
        shows = "with your crib" if standing.dealer else "less their crib"
        return f"keeping {keep} shows {points(best.net)} {shows}, against {points(other.net)}"
    if way == "they count out" and not standing.dealer and best.crib < other.crib - 0.1:
        return (
            f"throwing {throw} gives their crib {points(best.crib)}, against {points(other.crib)}"
        )
    return ""


def _leads_covered(standing: Standing, best: Option, other: Option) -> str:
    from cardodds.cribbage.engine.weighing import their_next_card

    gained = _pegs_on(best.keep) - _pegs_on(other.keep)
    lost = _pegs_on(other.keep) - _pegs_on(best.keep)
    view = packed_view(SeatView.at_throw(1, (*best.keep, *best.throw), standing[:2]))
    leads = their_next_card(view)
    more, fewer = (sum(leads[rank] for rank in ranks) for ranks in (gained, lost))
    if more - fewer < _LIKELY_LEADS:
        return ""
    covers = (
        f"keeping {spell(best.keep)} also pegs on a lead of {any_of(gained)} "
        f"({percent(more, 0)} of their leads)"
    )
    return f"{covers} and gives up only {any_of(lost)} ({percent(fewer, 0)})" if lost else covers


def _pegs_on(keep: Sequence[Card]) -> set[int]:
    """The leads that one of these cards pairs or makes fifteen with."""
    after_leads = [pegging.step(pegging.opening(), lead)[0] for lead in range(13)]
    return {
        lead
        for lead, position in enumerate(after_leads)
        if any(pegging.card_points(position, card.rank) for card in keep)
    }
