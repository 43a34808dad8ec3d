"""Charts of simulated Acey Deucey strategies."""

from dataclasses import asdict

import altair as alt
import numpy as np

from cardodds.acey_deucey.simulation.comparison import CHARTED_EVENINGS, Comparison
from cardodds.charts.catalogue import draws
from cardodds.charts.theme import GOOD, WIDTH, Chart, tips

_GAMES_DRAWN = 50


@draws(Comparison, "bankroll")
def bankroll(comparison: Comparison) -> Chart:
    games = np.unique(np.linspace(0, comparison.setting.evening, _GAMES_DRAWN + 1).astype(int))
    shares = {"p5": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}
    rows = []
    for standing in comparison.strategies:
        bankrolls = comparison.bankrolls(standing.strategy)[:, games]
        quantiles = np.quantile(bankrolls, list(shares.values()), axis=0)
        for game, amounts in zip(games.tolist(), quantiles.T.tolist(), strict=True):
            row = dict(zip(shares, amounts, strict=True))
            rows.append({"strategy": standing.strategy, "game": game, **row})
    base = alt.Chart(width=WIDTH // 5, height=130).encode(
        alt.X("game:Q", title="Games").axis(tickMinStep=1)
    )
    fan = alt.layer(
        base.mark_area(color=GOOD, opacity=0.2).encode(alt.Y("p5:Q", title="Bankroll"), y2="p95:Q"),
        base.mark_area(color=GOOD, opacity=0.35).encode(y="p25:Q", y2="p75:Q"),
        base.mark_line().encode(y="median:Q"),
        base.mark_rule(opacity=0, strokeWidth=6).encode(
            tooltip=tips(
                {
                    "game": "Games",
                    "p95 ,.2f": "Top 5%",
                    "median ,.2f": "Median",
                    "p5 ,.2f": "Bottom 5%",
                }
            )
        ),
        data={"values": rows},
    )
    evenings = min(comparison.evenings, CHARTED_EVENINGS)
    names = [standing.strategy for standing in comparison.strategies]
    return fan.facet(alt.Facet("strategy:N", title=None, sort=names), columns=5).properties(
        title=alt.Title(
            "The bankroll through an evening",
            subtitle=f"The median, the middle half and the middle 90% of {evenings:,} evenings.",
        )
    )


@draws(Comparison, "strategies")
def strategies(comparison: Comparison) -> Chart:
    panels: list[Chart] = []
    for measure, title, figure in (
        ("profit", "Profit", ",~f"),
        ("growth", "Growth", "%"),
        ("ruin", "Risk of ruin", "%"),
        ("drawdown", "Drawdown", ",~f"),
    ):
        rows = [
            {"strategy": standing.strategy}
            | {
                name: bound
                for name, bound in asdict(getattr(standing, measure)).items()
                if name == "value" or comparison.evenings > 1
            }
            for standing in comparison.strategies
        ]
        exact = ".1%" if figure == "%" else ",.2f"
        bounds = {f"low {exact}": "From", f"high {exact}": "To"} if "low" in rows[0] else {}
        base = alt.Chart({"values": rows}, width=WIDTH // 4, height=alt.Step(22)).encode(
            alt.Y("strategy:N", title=None, sort=None).axis(labels=not panels, grid=True),
            tooltip=tips({f"value {exact}": title} | bounds),
        )
        axis = alt.Axis(format=figure, tickCount=3, labelSeparation=6, labelOverlap=True)
        panels.append(
            alt.layer(
                base.mark_rule(color=GOOD, strokeWidth=2).encode(
                    alt.X("low:Q", title=title, axis=axis), x2="high:Q"
                ),
                base.mark_point(filled=True, opacity=1, size=18).encode(x="value:Q"),
            )
        )
    heading = alt.Title("Strategies compared", subtitle="For an evening, with 95% intervals.")
    return alt.hconcat(*panels, title=heading, spacing=20)
