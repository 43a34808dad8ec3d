"""Cards, payouts and the working of a deal, in a player's words."""

from fractions import Fraction

from cardodds.best_card import exact
from cardodds.best_card.deal import Deal
from cardodds.best_card.order import FOLLOWS, HIGHER, OTHER, RUFF
from cardodds.cards import Card
from cardodds.results import exactly, percent, plural

TIES = "An equal card doesn't beat yours: the first played wins."


def spoken(card: Card) -> str:
    return card.name if card.suit is None else card.face


def working(deal: Deal) -> list[str]:
    draw, trick = exact.others_draw(deal), exact.trick(deal)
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
    if trick == exact.unbeaten(deal):
        steps.append(f"Trick: following suit saves it from no card here, so {_figure(trick)} too.")
    else:
        unseen, no_higher = exact.unseen_roles(deal), exact.no_higher(deal)
        steps.append(
            f"Trick: the unplaced cards are {unseen[HIGHER]} higher, {unseen[FOLLOWS]} more of its "
            f"suit, {plural(unseen[RUFF], 'trump')} and {plural(unseen[OTHER], 'other')}. "
            f"No opponent holds a higher card in {_figure(no_higher)} of deals. "
            f"In {_figure(no_higher - trick)} of deals that is so, but one of them is void "
            f"in the suit and holds a trump. That leaves {_figure(trick)}."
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


def spoken_payout(payout: Fraction) -> str:
    longer = max(payout, 1 / payout)
    if longer >= 10**9:
        figure = "over a billion"
    else:
        figure = f"{float(longer):,.{2 if longer < 100 else 0}f}".removesuffix(".00")
    return f"{figure} to 1" if payout >= 1 else f"1 to {figure}"
