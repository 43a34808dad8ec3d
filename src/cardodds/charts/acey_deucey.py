"""Acey Deucey's charts for one decision: the next card, the growth curve and an ace's call."""

from typing import Any

import altair as alt

from cardodds.acey_deucey.betting.ace_call import AceCall
from cardodds.acey_deucey.betting.advice import BothCalls
from cardodds.acey_deucey.betting.bet_odds import Odds
from cardodds.acey_deucey.rules.amounts import money
from cardodds.acey_deucey.rules.deal import OUTCOMES
from cardodds.cards import Card
from cardodds.charts.catalogue import draws
from cardodds.charts.theme import BAD, GOOD, NEUTRAL, Chart, chart_of, tips
from cardodds.results import percent

_POINTS = 200


def zero_line() -> Chart:
    line: Chart = (
        alt.Chart({"values": [{}]}).mark_rule(color=NEUTRAL, strokeWidth=1.5).encode(y=alt.datum(0))
    )
    return line


@draws(Odds, "growth")
def growth(odds: Odds) -> Chart:
    marks = {f"Kelly, {percent(odds.kelly)}" if odds.kelly else "Pass": odds.kelly}
    notes = []
    if odds.bankroll:
        for name, bet in (("Bet", odds.bet), ("The pot,", odds.pot)):
            if bet and bet * odds.worst_loss < odds.bankroll:
                marks[f"{name} {money(bet)}"] = float(bet / odds.bankroll)
        if odds.pot and odds.pot_growth is None:
            notes.append(f"Betting the pot, {money(odds.pot)}, could cost your whole bankroll.")
    elif odds.rules.pot_sting:
        notes.append("With no bankroll given, a sting is taken to cost too little to matter.")
    furthest = max(marks.values())
    reach = max(furthest, min(max(2.5 * odds.kelly, 1.1 * furthest, 0.1), 0.98 / odds.worst_loss))

    def point(share: float) -> dict[str, Any]:
        return {"share": share, "growth": odds.growth_at(share)}

    axes = (
        alt.X("share:Q", title="Share of the bankroll bet", axis=alt.Axis(format="%")),
        alt.Y("growth:Q", title="Growth of the bankroll per bet", axis=alt.Axis(format="%")),
    )
    curve = chart_of(
        (point(reach * step / _POINTS) for step in range(_POINTS + 1)),
        f"How the bet's size changes growth, on {odds.deal.posts}",
        ["Growth is the geometric mean over many such bets.", *notes],
    )
    marked = alt.Chart({"values": [point(at) | {"bet": name} for name, at in marks.items()]})
    points = marked.mark_point(filled=True, size=110, opacity=0.9).encode(
        *axes,
        alt.Color("bet:N", title=None, sort=None),
        tooltip=tips(
            {"bet": "Choice", "share .1%": "Share of the bankroll", "growth .2%": "Growth"}
        ),
    )
    return alt.layer(curve.mark_line(color=NEUTRAL).encode(*axes), zero_line(), points)


@draws(Odds, "ranks")
def ranks(odds: Odds) -> Chart:
    rows = [
        {"rank": Card(rank).face, "chance": float(chance), "outcome": odds.outcomes[rank]}
        for rank, chance in odds.ranks.items()
    ]
    bars: Chart = (
        chart_of(rows, f"The next card, after {odds.deal.posts}")
        .mark_bar()
        .encode(
            alt.X("rank:N", title="Rank", sort=None, axis=alt.Axis(labelAngle=0)),
            alt.Y("chance:Q", title="Chance", axis=alt.Axis(format="%")),
            alt.Color("outcome:N", title=None).scale(domain=OUTCOMES, range=[GOOD, NEUTRAL, BAD]),
            tooltip=tips({"rank": "Rank", "chance .1%": "Chance", "outcome": "Outcome"}),
        )
    )
    return bars


@draws(BothCalls, "growth")
def growth_of_both(both: BothCalls) -> Chart:
    return alt.vconcat(*map(growth, both.calls), resolve={"scale": {"color": "independent"}})


@draws(BothCalls, "ranks")
def ranks_of_both(both: BothCalls) -> Chart:
    return alt.vconcat(*map(ranks, both.calls))


@draws(AceCall, "calls")
def calls(ace: AceCall) -> Chart:
    rows = [
        {"rank": second.rank.face, "call": call, "worth": float(worth)}
        for second in ace.seconds
        for call, worth in (("low", second.low), ("high", second.high))
    ]
    bars: Chart = (
        chart_of(rows, "What each call is worth, by the second card", ace.headline)
        .mark_bar()
        .encode(
            alt.X("rank:N", title="Second card", sort=None, axis=alt.Axis(labelAngle=0)),
            alt.XOffset("call:N", sort=None),
            alt.Y("worth:Q", title="Worth per unit staked"),
            alt.Color("call:N", title="Call", sort=None),
            tooltip=tips({"rank": "Second card", "call": "Call", "worth .3f": "Worth"}),
        )
    )
    return bars
