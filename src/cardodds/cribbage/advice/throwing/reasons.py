"""Why one throw beats another."""

from cardodds.cards import JACK, Card, spell
from cardodds.cribbage.advice.endings import share
from cardodds.cribbage.advice.throwing import at_score, in_endgame
from cardodds.cribbage.advice.throwing.options import Option, Throws
from cardodds.cribbage.advice.wording import gap, needs
from cardodds.cribbage.play.scores import Standing
from cardodds.probability.distribution import Value
from cardodds.results import percent, points

CRIBS = {"you": "your crib", "partner": "your partner's crib", "opponent": "their crib"}
_NOISE = 1e-9
_PONE_COUNTS = 3  # points that almost any five-card pone has by the end of their show


def rival(throws: Throws) -> Option | None:
    """The throw that most needs ruling out: the best for a plainer aim, or else the runner-up."""
    best, worse = throws.best, [each for each in throws.distinct_options if _worse(throws, each)]
    if not worse:
        return None
    to_win, for_points = max(worse, key=lambda each: each.win or 0), min(worse, key=_cost)
    if best.win is not None and (to_win.win or 0) > best.win:
        return to_win
    passed_up = throws.standing and _cost(for_points) < -_NOISE and points_matter(best)
    return for_points if passed_up else worse[0]


def points_matter(best: Option) -> bool:
    """Whether the deal can get as far as the dealer's count."""
    if not (ends := best.endings):
        return True
    dealer_counts = ends.you_count_out if best.is_dealers else ends.they_count_out
    return dealer_counts + ends.another_deal > 0.02


def why(throws: Throws) -> str:
    if not (other := rival(throws)):
        return "Every throw is worth the same."
    best, *others = throws.distinct_options
    level = [each for each in others if not _worse(throws, each)]
    if not level or _cost(other) < -_NOISE or len(level) > 3:
        return compare(throws, best, other, "" if best.endings or level else "It")
    ties = " or ".join(spell(each.throw) for each in level)
    return compare(throws, best, other, f"Throwing {ties} is just as good. Each")


def compare(throws: Throws, best: Option, other: Option, subject: str = "") -> str:
    """Why one throw beats another, in a sentence or two."""
    standing, passed = throws.standing, spell(other.throw)
    beats = f"{subject or f'Throwing {spell(best.throw)}'} beats throwing {passed}"
    beats += f" by {_margin(best, other)}"
    if not standing or best.win is None or other.win is None:
        return f"{beats}: {_causes(throws, best, other)}."
    if best.skunk is not None and other.skunk is not None and _skunk_decides(best, other):
        return (
            f"{beats}, because of the skunk: it wins {share(best.win)} of games against "
            f"{share(other.win)}, and skunks them in {share(best.skunk)} against "
            f"{share(other.skunk)}."
        )
    if best.endings and best.win > other.win:
        cause = in_endgame.cause(standing, best, other)
        return f"{beats}. {needs(standing).capitalize()}: {cause}."
    if other.points > best.points + _NOISE and throws.rules.one_count:
        return (
            f"Throwing {passed} averages {gap(float(other.points - best.points))} more points, "
            f"but {needs(standing)}: {_five_card_cause(throws, standing, best, other)}."
        )
    if other.points > best.points + _NOISE:
        return (
            f"Throwing {passed} averages {points(other.points - best.points)} more points, "
            f"but {needs(standing)}: {next(at_score.causes(standing, best, other))}."
        )
    return f"{beats}: {_causes(throws, best, other)}."


def _five_card_cause(throws: Throws, standing: Standing, best: Option, other: Option) -> str:
    if (standing.dealer and standing.their_need <= _PONE_COUNTS) or standing.need <= 2:
        return f"the play may well decide it, and {spell(best.keep)} is the better hand for that"
    for pegged in range(min(standing.need, 3)):
        need = standing.need - pegged
        chance, others = (each.distributions.hand.at_least(need) for each in (best, other))
        if chance > others + 0.01:
            return (
                f"keeping {spell(best.keep)} holds {need} or more on {share(float(chance))} of "
                f"cuts, against {share(float(others))}"
            )
    return _causes(throws, best, other)


def _skunk_decides(best: Option, other: Option) -> bool:
    """Whether most of the gap in match points is in skunks."""
    skunks = (best.skunk or 0) - (other.skunk or 0)
    return skunks > max(((best.match_points or 0) - (other.match_points or 0)) / 2, 1e-4)


def _worse(throws: Throws, option: Option) -> bool:
    """In an endgame, points only put equal chances in order."""
    best = throws.best
    level = _level(option.win, best.win) and _level(option.match_points, best.match_points)
    return not (level and (bool(best.endings) or _level(option.cost, 0)))


def _cost(option: Option) -> float:
    return float(option.cost)


def _level(one: Value | None, other: Value | None) -> bool:
    """Equal, but for the rounding in a model's floats."""
    return abs(float(one or 0) - float(other or 0)) < _NOISE


def _margin(best: Option, other: Option) -> str:
    if best.match_points is not None and not _level(best.match_points, other.match_points):
        return f"{gap(best.match_points - (other.match_points or 0))} match points"
    if best.win is not None and other.win is not None and not _level(best.win, other.win):
        return f"{percent(best.win - other.win, 2)} in the chance to win"
    return f"{gap(abs(float(best.points - other.points)))} points"


def _causes(throws: Throws, best: Option, other: Option) -> str:
    """The parts that favour the best throw, and then those that it gives up."""
    gaps = [
        (1, float(best.hand - other.hand), "in hand"),
        (throws.sign, float(best.crib - other.crib), f"in {CRIBS[throws.crib_owner]}"),
        (1, (best.pegging or 0) - (other.pegging or 0), "in pegging"),
    ]
    gains: list[str] = []
    losses: list[str] = []
    for sign, more, where in sorted(gaps, key=lambda part: -abs(part[1])):
        if not _level(more, 0):
            words = f"{gap(abs(more))} {'more' if more > 0 else 'less'} {where}"
            (gains if (sign * more > 0) != throws.rules.lowball else losses).append(words)
    balance = ", against ".join(" and ".join(side) for side in (gains, losses) if side)
    return f"{spell(best.throw)} leaves {balance or 'the same points'}{_suits(throws, best, other)}"


def _suits(throws: Throws, best: Option, other: Option) -> str:
    """Where two throws have the same ranks, what their suits change."""
    if sorted(card.rank for card in best.throw) != sorted(card.rank for card in other.throw):
        return ""
    if throws.rules.lowball:
        return ", since the chances of nobs or a flush differ"
    if _suited(best.keep) and not _suited(other.keep):
        return ", since it keeps a flush"
    if len(best.throw) > 1 and _suited(best.throw) - _suited(other.throw) == throws.sign:
        return ", since only a suited throw can make a flush"
    jacks = any(card.rank == JACK for card in {*best.throw} ^ {*other.throw})
    return f", since the chances of {'nobs or ' * jacks}a flush differ"


def _suited(cards: tuple[Card, ...]) -> bool:
    return cards[0].suit is not None and len({card.suit for card in cards}) == 1
