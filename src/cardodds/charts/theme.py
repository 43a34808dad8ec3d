"""The look that all charts share."""

from collections.abc import Iterable, Mapping
from typing import Any

import altair as alt

from cardodds.render.shading import LEVELS

type Chart = (
    alt.Chart
    | alt.LayerChart
    | alt.FacetChart
    | alt.VConcatChart
    | alt.HConcatChart
    | alt.ConcatChart
)

WIDTH, HEIGHT = 480, 280
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#009e73", "#d55e00", "#0072b2", "#e69f00", "#cc79a7", "#56b4e9", "#999999"]
GOOD, BAD, NEUTRAL = COLOURS[0], COLOURS[1], COLOURS[-1]


def chart_of(
    rows: Iterable[Mapping[str, Any]], title: str, subtitle: str | list[str] = ""
) -> alt.Chart:
    """A chart of the usual size over plain rows."""
    heading = alt.Title(title, subtitle=subtitle or alt.Undefined)
    return alt.Chart({"values": list(rows)}, title=heading, width=WIDTH, height=HEIGHT)


def tips(titles: Mapping[str, str]) -> list[alt.Tooltip]:
    """A tooltip's lines. Each key is a field, and for a figure its format, as in `chance .1%`."""
    fields = ((*key.partition(" "), title) for key, title in titles.items())
    return [
        alt.Tooltip(
            f"{field}:{'Q' if figure else 'N'}", title=title, format=figure or alt.Undefined
        )
        for field, _, figure, title in fields
    ]


def themed(chart: Chart, dark: bool) -> Chart:
    ink, rule, paper = (
        ("#e6ebe8", "#39443f", "#18201c") if dark else ("#1d2521", "#e2e6e3", "#ffffff")
    )
    labels: dict[str, Any] = {
        "labelColor": ink,
        "titleColor": ink,
        "labelFontSize": 12,
        "titleFontSize": 12,
    }
    configured: Chart = chart.configure(
        background=paper,
        padding=12,
        axis={**labels, "gridColor": rule, "domainColor": rule, "tickColor": rule},
        legend=labels,
        header=labels,
        title={"color": ink, "subtitleColor": ink, "anchor": "start", "fontSize": 15, "offset": 10},
        view={"stroke": None},
        mark={"color": GOOD},
        text={"color": ink},
        range={"category": COLOURS, "heatmap": list(LEVELS), "ramp": list(LEVELS)},
    )
    return configured
