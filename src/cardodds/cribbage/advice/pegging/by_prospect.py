"""Why one card beats another in the other games: what each side goes on to peg."""

from cardodds.cribbage.advice.endings import share
from cardodds.cribbage.advice.pegging.options import Lay, Lays, Prospect, mean_of
from cardodds.cribbage.advice.wording import gap, needs
from cardodds.results import percent, points

_NOTABLE = 0.005  # in points, or in the chance of pegging out


def compare(lays: Lays, best: Lay, other: Lay) -> str:
    first, second, standing = best.prospect, other.prospect, lays.standing
    assert first
    assert second
    face, passed = best.card.face, other.card.face
    if (best.win, best.match_points, best.net) == (other.win, other.match_points, other.net):
        return f"{face} and {passed} are equally good."
    balance = _balance(lays, best, other, first, second)
    if first.leads is not None and second.leads is not None:
        lead = mean_of(first.leads - second.leads)
        if lead.low <= 0:
            return f"{face} and {passed} are too close to call: {points(lead)} apart."
        return f"Laying {face} nets {points(lead)} more than laying {passed}: {balance}."
    if standing and best.points >= standing.need:
        return f"Laying {face} pegs out."
    if not standing or best.win is None or other.win is None or best.win == other.win:
        return (
            f"Laying {face} nets {gap(best.net - other.net)} more than laying {passed}: {balance}."
        )
    if best.win < other.win:
        return f"Laying {passed} wins more games, but {face} skunks them more often."
    if second.lost - first.lost > max(first.out - second.out, _NOTABLE):
        balance = f"they peg out in {share(first.lost)} of deals, against {share(second.lost)}"
    elif first.out - second.out > _NOTABLE:
        balance = f"you peg out in {share(first.out)} of deals, against {share(second.out)}"
    wins = f"Laying {face} wins {percent(best.win - other.win, 2)} more games than laying {passed}"
    if best.net > other.net and not (first.out or first.lost):
        return f"{wins}: {balance}."
    return f"{wins}. {needs(standing).capitalize()}: {balance}."


def _balance(lays: Lays, best: Lay, other: Lay, first: Prospect, second: Prospect) -> str:
    """The parts that favour the best card, and then those that it gives up."""
    rules, at_once = lays.known.rules, best.points - other.points
    you = "your side pegs" if rules.players == 4 else "you peg"
    they = "the others each peg" if rules.sides == 3 else "they peg"
    parts = [
        (1, at_once, "it pegs {} at once"),
        (1, first.mine - second.mine - at_once, f"{you} {{}} later"),
        (-1, first.theirs - second.theirs, f"{they} {{}}"),
    ]
    gains: list[str] = []
    losses: list[str] = []
    for sign, more, words in sorted(parts, key=lambda part: -abs(part[1])):
        if abs(more) >= _NOTABLE:
            amount = str(abs(more)) if isinstance(more, int) else points(abs(more))
            said = words.format(f"{amount} {'more' if more > 0 else 'less'}")
            (gains if (sign * more > 0) != rules.lowball else losses).append(said)
    balance = ", though ".join(" and ".join(side) for side in (gains, losses) if side)
    return balance or "each side pegs almost the same"
