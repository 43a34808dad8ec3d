"""A discard in words: the best throw, why it is best, and the tables."""

from collections.abc import Callable

from cardodds.cards import Card, spell
from cardodds.cribbage.advice.endings import endings_table
from cardodds.cribbage.advice.throwing.options import Option, Throws
from cardodds.cribbage.advice.throwing.reasons import CRIBS, points_matter, rival, why
from cardodds.results import Block, Report, Table, percent, points, signed

_OPPONENTS = {
    "random": "Exact, over every cut and every card that others could add to the crib.",
    "skilled": "Against a skilled opponent; Peg is your pegging less theirs.",
}
_AT_A_TABLE = {
    3: "Against two skilled players; Peg is your pegging less the mean of theirs, and Total "
    "counts half of an opponent's crib, since it helps only one of them.",
    4: "With a skilled partner and opponents; Peg is your side's pegging less theirs.",
}
# A column appears when the best throw has that attribute.
_COLUMNS: dict[str, tuple[str, Callable[..., str]]] = {
    "hand": ("Hand", points),
    "crib": ("Crib", points),
    "net": ("Net", points),
    "pegging": ("Peg", signed),
    "total": ("Total", points),
    "win": ("Win", percent),
    "skunk": ("Skunk", percent),
    "match_points": ("Match", points),
    "cost": ("Cost", points),
    "lowest": ("Low", str),
    "highest": ("High", str),
}


def report(throws: Throws, lead: Card | None) -> Report:
    best = throws.best
    worth = (
        f"{points(best.hand)} in hand {'plus' if throws.sign > 0 else 'less'} "
        f"{points(best.crib)} in {CRIBS[throws.crib_owner]} is {points(best.net)} on average"
    )
    if best.win is not None:
        worth = f"from {throws.standing} you then win {percent(best.win)} of games"
    elif best.total is not None:
        worth += f", or {points(best.total)} with pegging"
        worth += ", counting half of that crib" * (throws.share != throws.sign)
    headline = f"Throw {spell(best.throw)} and keep {spell(best.keep)}: {worth}."
    if not best.endings:
        return Report(headline, [why(throws), _options(throws), _notes(throws), _cuts(best)])
    return Report(headline, [why(throws), *endgame(throws, lead), _options(throws)])


def endgame(throws: Throws, lead: Card | None) -> list[Block]:
    """The lead and the ways that the game can end, if the end is near."""
    leading = [f"Then lead the {lead.face}, unless the cut changes what you need."] if lead else []
    return [*leading, _endings(throws)] if throws.best.endings else []


def _endings(throws: Throws) -> Table:
    choices = {
        f"Keep {spell(each.keep)}": (each.endings, each.win)
        for each in (throws.best, rival(throws))
        if each and each.endings and each.win is not None
    }
    return endings_table(choices, throws.sign > 0)


def _options(throws: Throws) -> Table:
    options = throws.distinct_options
    shown = {name: way for name, way in _COLUMNS.items() if getattr(options[0], name) is not None}
    for name in left_out(throws):
        shown.pop(name, None)
    rows = [
        (
            spell(option.throw),
            spell(option.keep),
            *(write(getattr(option, name)) for name, (_, write) in shown.items()),
        )
        for option in options
    ]
    headings = ("Throw", "Keep", *(heading for heading, _ in shown.values()))
    return Table(headings, rows, labels=2, best=(0,))


def left_out(throws: Throws) -> tuple[str, ...]:
    """The figures that can't matter, or that the chance to win needs the width of."""
    best = throws.best
    if not throws.standing:
        return ("net",) if best.total is not None else ()
    spread = ("cost", "lowest", "highest")
    if not best.endings:
        return (*spread, "net") if best.match_points is not None else spread
    shows = () if points_matter(best) else ("hand", "crib") if best.is_dealers else ("crib",)
    return (*spread, *shows, "net", "pegging", "total", "skunk")


def _cuts(best: Option) -> Table:
    rows = [
        (cut.cut.face, percent(cut.chance), *map(points, (cut.hand, cut.crib, cut.net)))
        for cut in best.by_cut
    ]
    headings = ("Cut", "Chance", "Hand", "Crib", "Net")
    return Table(headings, rows, f"Throwing {spell(best.throw)}, by the rank cut")


def _notes(throws: Throws) -> str:
    notes = [_OPPONENTS[throws.opponent]]
    if throws.players > 2 and throws.opponent == "skilled":
        notes = [_AT_A_TABLE[throws.players]]
    if throws.rules.lowball:
        notes.append("In lowball the fewest points are best.")
    if not throws.standing:
        notes.append("Low and High are the extremes of hand and crib together.")
    return " ".join(notes + caveats(throws))


def caveats(throws: Throws) -> list[str]:
    unknown = "Where suits are unknown, no flush is counted and nobs counts at its average."
    return [] if throws.suits_known else [unknown]
