"""Pegging advice in words."""

from cardodds.cards import spell
from cardodds.cribbage.advice.endings import MATTERS, endings_table
from cardodds.cribbage.advice.pegging.options import Lays
from cardodds.cribbage.advice.pegging.other_games import DEALS
from cardodds.cribbage.advice.pegging.reasons import rival, why
from cardodds.results import Block, HeatMap, Report, Table, percent, points, signed

_LAST_DEAL = 0.1  # the chance of another
_LIKELY = 0.005  # the least chance at which a holding is worth naming
_NET = "your pegging less theirs"
_NETS = {
    "three-player": "your pegging less the mean of the others'",
    "four-player": "your side's pegging less theirs",
    "lowball": "their pegging less yours",
}


def report(lays: Lays) -> Report:
    assumed = [lays.assumed] if lays.assumed else []
    if lays.best is None:
        return Report(
            f"Say go: nothing that you hold fits on {lays.count}.", [*assumed, *_their_cards(lays)]
        )
    best = lays.best
    action = f"Lay {best.card.face} for {best.count}" if lays.count else f"Lead {best.card.face}"
    scored = f" ({', '.join(best.reasons)})" if best.reasons else ""
    worth = (
        f"{_NETS.get(lays.game, _NET)} from here is {signed(best.estimate or best.net)} on average"
    )
    if best.win is not None:
        worth = f"you then win {percent(best.win)} of games"
    blocks = [*assumed, why(lays), _options(lays), *_endings(lays), *_their_cards(lays)]
    if lays.seed is not None:
        blocks.append(f"From {DEALS:,} sampled deals. Intervals are 95%. Seed {lays.seed}.")
    return Report(f"{action}{scored}: {worth}.", blocks)


def _endings(lays: Lays) -> list[Block]:
    if not (lays.best and lays.endings) or lays.endings.another_deal > 1 - MATTERS:
        return []
    choices = {
        f"Lay {lay.card.face}": (lays.endings_after(lay), lay.win)
        for lay in (lays.best, rival(lays))
        if lay and lay.win is not None
    }
    return [endings_table(choices, lays.dealer)]


def _options(lays: Lays) -> Table:
    first = lays.options[0]
    extras = [("Net", "net", signed), ("Win", "win", percent), ("Match", "match_points", points)]
    if lays.endings and lays.endings.another_deal < _LAST_DEAL:
        del extras[0]  # in the last deal, points for their own sake can't matter
    shown = [extra for extra in extras if getattr(first, extra[1]) is not None]
    rows = [
        (
            *(lay.card.face, str(lay.count), str(lay.points)),
            *(write(lay.fields()[name]) for _, name, write in shown),
            ", ".join(
                f"{reply.card.face} for {reply.points} ({percent(reply.chance, 0)})"
                for reply in lay.replies
                if reply.chance >= MATTERS
            )
            or "none",
        )
        for lay in lays.options
    ]
    headings = (
        "Card",
        "Count",
        "Pegs",
        *(heading for heading, *_ in shown),
        "Replies that peg" if lays.known.rules.lowball else "Replies that hurt",
    )
    return Table(headings, rows, best=(0,), prose=True)


def _their_cards(lays: Lays) -> list[Block]:
    many = lays.known.rules.players > 2
    if not lays.likeliest:
        return ["The player on your left has no cards." if many else "They have no cards left."]
    they_hold = "the player on your left holds" if many else "they hold"
    ranks, chances = [card.face for card in lays.holds], [[*lays.holds.values()]]
    likeliest = "; ".join(
        f"{spell(held.cards)} ({percent(held.chance, 0)})" for held in lays.likeliest
    )
    grid = HeatMap([""], ranks, chances, f"The chance that {they_hold} each rank", ".0%")
    if many and lays.likeliest[0].chance < _LIKELY:
        return [grid]
    return [grid, f"Their likeliest cards: {likeliest}."]
