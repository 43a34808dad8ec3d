"""The odds of a bet, in words and tables."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from cardodds.acey_deucey.rules.amounts import money
from cardodds.acey_deucey.rules.deal import OUTCOMES, payoff
from cardodds.cards import Card
from cardodds.results import Block, Report, Table, exactly, percent, plural, signed

if TYPE_CHECKING:
    from cardodds.acey_deucey.betting.advice import Odds


def report_of(odds: Odds) -> Report:
    gains = (f"{payoff(outcome, odds.deal.sting):+}" for outcome in range(len(OUTCOMES)))
    chances = (odds.win, odds.outside, odds.sting)
    rows = [
        (name.capitalize(), gain, percent(chance), exactly(chance))
        for name, gain, chance in zip(OUTCOMES, gains, chances, strict=True)
    ]
    rows.append(("Value of a bet of 1", "", signed(odds.ev, 4), exactly(odds.ev)))
    return Report(
        odds.headline,
        [
            Table(("Third card", "Pays", "Chance", "Exactly"), rows),
            *_sizing(odds),
            _next_card(odds),
            f"The spread is {odds.spread} ({plural(max(odds.spread - 1, 0), 'rank')} between), "
            f"with {plural(odds.cards_left, 'card')} left. {odds.rules.summary()}",
        ],
    )


def _sizing(odds: Odds) -> Iterator[Block]:
    if odds.ev <= 0:
        return
    words = f"The Kelly bet is {percent(odds.kelly)} of your bankroll"
    if odds.fraction != 1:
        words += f"; {odds.fraction:.3g} times that is {percent(odds.kelly * odds.fraction)}"
    yield f"{words}. {_limit(odds)}".strip()
    if odds.bet and odds.pot and odds.bet != odds.pot:
        bets = (("Advised", odds.bet, odds.growth), ("The pot", odds.pot, odds.pot_growth))
        yield Table(
            ("", "Bet", "Mean gain", "Bankroll growth"),
            [
                (
                    name,
                    money(bet),
                    signed(float(bet) * odds.ev),
                    "risks ruin" if growth is None else f"{growth:+.2%}",
                )
                for name, bet, growth in bets
            ],
            best=[0],
        )


def _limit(odds: Odds) -> str:
    """Why the bet isn't simply that share."""
    least = odds.least_bet
    if not least:
        return ""
    if odds.bankroll is None or odds.bet is None:
        return "Give a bankroll and the pot for an amount."
    if not odds.bet:
        risk = (
            "could cost all that you have"
            if least * odds.worst_loss >= odds.bankroll
            else "would shrink it in the long run"
        )
        return f"A bet of {money(least)} {risk}."
    if odds.bet > odds.kelly * odds.fraction * float(odds.bankroll) * (1 + 1e-9):
        return f"That is under the smallest bet, but {money(least)} still grows your bankroll."
    rules, next_up = odds.rules, odds.bet + odds.rules.chip
    if odds.pot is not None and next_up > odds.pot:
        return f"The pot holds only {money(odds.pot)}."
    if rules.max_bet and next_up > rules.max_bet:
        return f"The table's maximum is {money(rules.max_bet)}."
    if next_up * odds.worst_loss > odds.bankroll:
        return "A larger bet could cost more than you have."
    return "Bet less if the pot is smaller." if odds.pot is None else ""


def _next_card(odds: Odds) -> Table:
    groups: dict[tuple[str, Fraction], list[str]] = {}
    outcomes = odds.outcomes
    for rank, chance in odds.ranks.items():
        groups.setdefault((outcomes[rank], chance), []).append(Card(rank).face)
    rows = [
        (" ".join(faces), outcome, percent(chance), exactly(chance))
        for (outcome, chance), faces in groups.items()
    ]
    return Table(("Next card", "Result", "Each rank", "Exactly"), rows, labels=2)
