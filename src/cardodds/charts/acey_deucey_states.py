"""Charts of every Acey Deucey state."""

from typing import Any

import altair as alt
import numpy as np
from numpy.typing import NDArray

from cardodds.acey_deucey.states.state_table import StateTable
from cardodds.acey_deucey.states.survey import STEPS
from cardodds.charts.acey_deucey import zero_line
from cardodds.charts.catalogue import draws
from cardodds.charts.theme import BAD, GOOD, NEUTRAL, Chart, chart_of, tips

_SPREAD = "Spread (difference in rank)"
_WEIGHTING = "States are weighted by their chance; a first ace is called as on a fresh deck."


@draws(StateTable, "values")
def values(table: StateTable) -> Chart:
    survey = table.survey
    rows = [
        {
            "spread": int(spread),
            "value": (value := float(step / STEPS + survey.lowest)),
            "states": int(survey.values[spread, step]),
            "bet": "favourable" if value > 0 else "unfavourable" if value else "even",
        }
        for spread, step in zip(*np.nonzero(survey.values), strict=True)
    ]
    ticks = chart_of(
        rows,
        "Every state's value against the spread",
        f"{survey.values.sum():,} states, to the nearest {1 / STEPS}. Wider marks hold more.",
    ).mark_tick(orient="horizontal", thickness=2, opacity=1)
    return alt.layer(
        ticks.encode(
            alt.X("spread:O", title=_SPREAD, axis=alt.Axis(labelAngle=0)),
            alt.Y("value:Q", title="Value of a bet of 1"),
            alt.Size("states:Q", legend=None).scale(type="sqrt", range=[5, 32]),
            alt.Color("bet:N", title=None).scale(
                domain=["favourable", "even", "unfavourable"], range=[GOOD, NEUTRAL, BAD]
            ),
            tooltip=tips({"spread": "Spread", "value .2f": "Value", "states ,": "States"}),
        ),
        zero_line(),
    )


@draws(StateTable, "mean")
def mean(table: StateTable) -> Chart:
    return _by_cards_left(
        table,
        table.survey.value,
        "Mean value by spread and cards left",
        "A flat row means that dealing spreads the values out but doesn't move their mean.",
        alt.Scale(range=[BAD, "#f7f7f7", GOOD], domainMid=0, interpolate="rgb"),
    )


@draws(StateTable, "worth")
def worth(table: StateTable) -> Chart:
    return _by_cards_left(
        table,
        table.survey.worth,
        "Mean value to a counter of aces and twos, who passes bad bets",
        "What a row gains as the deck runs down is the worth of the count.",
        alt.Scale(type="sqrt"),
    )


def _by_cards_left(
    table: StateTable, sums: NDArray[np.float64], title: str, note: str, scale: alt.Scale
) -> Chart:
    weight = table.survey.weight
    rows: list[dict[str, Any]] = [
        {
            "spread": int(spread),
            "left": int(left),
            "value": round(sums[spread, left] / weight[spread, left], 4),
        }
        for spread, left in zip(*np.nonzero(weight), strict=True)
    ]
    step = 5 * table.rules.decks
    labelled = sorted({row["left"] for row in rows})[::-step]
    cells: Chart = (
        chart_of(rows, title, [_WEIGHTING, note])
        .mark_rect()
        .encode(
            alt.X("left:O", title="Cards left", sort="descending").axis(
                values=labelled, labelAngle=0
            ),
            alt.Y("spread:O", title=_SPREAD, sort="descending"),
            alt.Color("value:Q", title="Per unit bet", scale=scale),
            tooltip=tips({"spread": "Spread", "left": "Cards left", "value .3f": "Per unit bet"}),
        )
    )
    return cells
