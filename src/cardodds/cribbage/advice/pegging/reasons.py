"""Why one card beats another."""

from cardodds.cribbage.advice.endings import share
from cardodds.cribbage.advice.pegging import by_prospect, by_their_cards, by_turn
from cardodds.cribbage.advice.pegging.options import Lay, Lays
from cardodds.cribbage.advice.wording import gap, needs
from cardodds.results import percent


def rival(lays: Lays) -> Lay | None:
    """The card that most needs ruling out: the best for a plainer aim, or else the runner-up."""
    best = lays.best
    others = [lay for lay in lays.options if best and lay.card.rank != best.card.rank]
    if not best or not others:
        return None
    to_win = max(others, key=lambda lay: lay.win or 0)
    if (to_win.win or 0) > (best.win or 0):
        return to_win
    for_points = max(others, key=lambda lay: lay.net)
    return for_points if for_points.net > best.net else others[0]


def why(lays: Lays) -> str:
    if lays.best is None:
        return "No card fits."
    other = rival(lays)
    return compare(lays, lays.best, other) if other else "It is the only rank that you can lay."


def compare(lays: Lays, best: Lay, other: Lay) -> str:
    """Why one card beats another, in a sentence or two."""
    if best.prospect:
        return by_prospect.compare(lays, best, other)
    face, passed, standing = best.card.face, other.card.face, lays.standing
    level = (best.win, best.match_points) == (other.win, other.match_points)
    if level and (best.net == other.net or (lays.is_near_home and 0 < (best.win or 0) < 1)):
        return f"{face} and {passed} are equally good."
    if not standing or best.win is None or other.win is None or level:
        return _for_points(lays, best, other)
    if best.points >= standing.need:
        return f"Laying {face} pegs out."
    if best.win <= other.win:
        return (
            f"Laying {passed} wins {share(other.win)} of games against {share(best.win)}, but "
            f"{face} skunks them more often, which is worth "
            f"{gap((best.match_points or 0) - (other.match_points or 0))} more match points in all."
        )
    wins = f"Laying {face} wins {percent(best.win - other.win, 2)} more games than laying {passed}"
    if lays.is_near_home:
        cause = by_their_cards.cause(lays, best, other) or by_turn.one_sided(lays, best, other)
        cause = cause or by_their_cards.cause(lays, best, other, anyway=True)
        return f"{wins}. {needs(standing).capitalize()}: {cause}."
    if other.net <= best.net:
        return _for_points(lays, best, other)
    cause = by_turn.one_sided(lays, best, other) or by_their_cards.cause(
        lays, best, other, anyway=True
    )
    return (
        f"Laying {passed} nets {gap(other.net - best.net)} more points, "
        f"but {needs(standing)}: {cause}."
    )


def _for_points(lays: Lays, best: Lay, other: Lay) -> str:
    if best.net == other.net:
        return f"{best.card.face} nets as much as {other.card.face}, and wins slightly more often."
    return (
        f"Laying {best.card.face} nets {gap(best.net - other.net)} more than laying "
        f"{other.card.face}: {by_turn.causes(lays, best, other)}."
    )
