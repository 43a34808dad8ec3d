"""The odds in a player's words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from cardodds.best_card import exact
from cardodds.best_card.order import FOLLOWS, HIGHER, OTHER, RUFF
from cardodds.cards import Card, spell
from cardodds.results import Block, Report, Table, exactly, percent, plural

if TYPE_CHECKING:
    from cardodds.best_card.answer import Odds

TIES = "An equal card doesn't beat yours: the first played wins."


def report(odds: Odds) -> Report:
    blocks: list[Block] = [_chances(odds)]
    if odds.games:
        blocks.append(f"Dealt {plural(odds.games, 'game')} from seed {odds.seed}.")
    if odds.cards:
        blocks.append(_whole_hand(odds))
    blocks.append("\n".join(_notes(odds)))
    return Report(_headline(odds), [*blocks, *(odds.working or ())])


def spoken(card: Card) -> str:
    return card.name if card.suit is None else card.face


def working(odds: Odds) -> list[str]:
    deal, draw = odds.deal, exact.others_draw(odds.deal)
    if draw.beaten:
        steps = ["Best: another player is known to hold a card that beats it, so 0."]
    else:
        steps = [
            f"Best: {plural(draw.unseen, 'card')} could be in the other hands, which take "
            f"{draw.dealt} and leave {draw.unseen - draw.dealt}. {_product(draw)}"
        ]
    if deal.partner:
        draw = exact.opponents_draw(deal)
        steps.append(
            "Unbeaten: an opponent is known to hold a card that beats it, so 0."
            if draw.beaten
            else f"Unbeaten: the opponents alone take {draw.dealt} and leave "
            f"{draw.unseen - draw.dealt}. {_product(draw)}"
        )
    if odds.trick == odds.unbeaten:
        steps.append(
            f"Trick: following suit saves it from no card here, so {_figure(odds.trick)} too."
        )
    else:
        unseen, no_higher = exact.unseen_roles(deal), exact.no_higher(deal)
        steps.append(
            f"Trick: the unplaced cards are {unseen[HIGHER]} higher, {unseen[FOLLOWS]} more of its "
            f"suit, {plural(unseen[RUFF], 'trump')} and {plural(unseen[OTHER], 'other')}. "
            f"No opponent holds a higher card in {_figure(no_higher)} of deals. "
            f"In {_figure(no_higher - odds.trick)} of deals that is so, but one of them is void "
            f"in the suit and holds a trump. That leaves {_figure(odds.trick)}."
        )
    return steps


def _product(draw: exact.Draw) -> str:
    left = draw.unseen - draw.dealt
    if not draw.beaters:
        return "None of them beats it, so 1."
    if draw.beaters > left:
        return f"That is too few to hide the {draw.beaters} that beat it, so 0."
    factors = [f"{left - k}/{draw.unseen - k}" for k in range(draw.beaters)]
    if len(factors) > 6:
        factors[3:-1] = ["..."]
    which = "The one card that beats" if draw.beaters == 1 else f"All {draw.beaters} that beat"
    return f"{which} it must be among those left: {' x '.join(factors)} = {_figure(draw.miss)}."


def _figure(chance: Fraction) -> str:
    fraction = exactly(chance)
    return f"{percent(chance, 2)} ({fraction})" if "/" in fraction else percent(chance, 2)


def _headline(odds: Odds) -> str:
    card = spoken(odds.card)
    table = f"with {odds.players} players and {plural(odds.hand_size, 'card')} each"
    if odds.deal.order.has_trumps:
        return f"Led now, your {card} can't be beaten {percent(odds.trick)} of the time, {table}."
    what = "beats every other hand" if odds.better_in_hand else "is the best dealt"
    return f"Your {card} {what} {percent(odds.best)} of the time, {table}."


def _chances(odds: Odds) -> Table:
    deal = odds.deal
    chances = [("Best: no other hand beats it", odds.best, odds.simulated)]
    if deal.partner:
        chances.append(("Unbeaten: no opponent does", odds.unbeaten, odds.simulated_unbeaten))
    if deal.order.has_trumps or odds.trick != odds.unbeaten:
        trick = ("Trick: holds up when led", odds.trick, odds.simulated_trick)
        chances.insert(0 if deal.order.has_trumps else len(chances), trick)
    if odds.games:
        places = 2 if odds.games < 10**8 else 4
        rows = [
            (name, percent(chance, places), percent(estimate, places))
            for name, chance, estimate in chances
            if estimate
        ]
        return Table(("", "Exact", "Simulated (95% interval)"), rows, best=(0,))
    rows = [(name, percent(chance, 2), exactly(chance)) for name, chance, _ in chances]
    width = 3 if any(fraction for *_, fraction in rows) else 2
    return Table(("", "Chance", "Exactly")[:width], [row[:width] for row in rows], best=(0,))


def _whole_hand(odds: Odds) -> Table:
    cards = sorted(odds.cards or (), key=lambda each: (each.trick, each.best), reverse=True)
    names = ["trick", "best", *(["unbeaten"] if odds.deal.partner else [])]
    rows = [(each.card.face, *(percent(getattr(each, name)) for name in names)) for each in cards]
    return Table(("Card", *map(str.capitalize, names)), rows, "Your hand, safest lead first")


def _notes(odds: Odds) -> Iterator[str]:
    deal, payout = odds.deal, odds.break_even
    if odds.better_in_hand:
        yield f"You hold better yourself ({spell(odds.better_in_hand)}); only other hands count."
    if payout is None:
        yield "It can't be best, so no payout makes a bet on that fair."
    elif payout:
        yield f"A bet that it is best breaks even at {_payout(payout)}."
    if odds.favourite:
        yield f"The lowest card that is the favourite to be best is the {spoken(odds.favourite)}."
    else:
        yield "No card of its suit is the favourite to be best."
    if deal.unnamed:
        verb = "is" if deal.unnamed == 1 else "are"
        yield f"Your {plural(deal.unnamed, 'unnamed card')} {verb} taken not to beat it."
    if deal.order.copies[deal.card] > 1:
        yield TIES


def _payout(payout: Fraction) -> str:
    longer = max(payout, 1 / payout)
    if longer >= 10**9:
        figure = "over a billion"
    else:
        figure = f"{float(longer):,.{2 if longer < 100 else 0}f}".removesuffix(".00")
    return f"{figure} to 1" if payout >= 1 else f"1 to {figure}"
