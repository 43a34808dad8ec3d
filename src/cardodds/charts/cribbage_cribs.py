"""Charts of the crib table, the worth of suits and the scores of all hands."""

import altair as alt

from cardodds.cards import RANKS_ALONE
from cardodds.charts.catalogue import draws
from cardodds.charts.theme import WIDTH, Chart, chart_of, tips
from cardodds.cribbage.analysis.crib_means import THROWS
from cardodds.cribbage.analysis.crib_report import GRID_KEY, CribTable, grid, throw_name
from cardodds.cribbage.analysis.score_counts import Stats
from cardodds.cribbage.analysis.suit_gain import SuitGain
from cardodds.probability import Value
from cardodds.render.shading import DARK_FROM, LEVELS
from cardodds.results import points

_FACES = [rank.face for rank in RANKS_ALONE]


@draws(CribTable, "heat-map")
def heat_map(table: CribTable) -> Chart:
    rows = [
        {"row": row, "column": column, "throw": throw_name(throw), "crib": float(throw.crib)}
        for row, throws in zip(_FACES, grid(table), strict=True)
        for column, throw in zip(_FACES, throws, strict=True)
    ]
    cells = chart_of(rows, "Mean crib by the ranks thrown", GRID_KEY.capitalize()).encode(
        alt.X("column:N", title=None, sort=_FACES).axis(labelAngle=0, orient="top"),
        alt.Y("row:N", title=None, sort=_FACES),
    )
    lowest, *_, highest = sorted(float(throw.crib) for throw in table.by_suits)
    dark = lowest + (highest - lowest) * DARK_FROM / len(LEVELS)
    shades = alt.Scale(type="quantize", domain=[lowest, highest], range=list(LEVELS))
    figures = cells.mark_text(fontSize=11).encode(
        alt.Text("crib:Q", format=".2f"),
        color=alt.when(alt.datum.crib >= dark).then(alt.value("#fff")).otherwise(alt.value("#000")),
    )
    shading = cells.mark_rect().encode(alt.Color("crib:Q", scale=shades, legend=None))
    layers: Chart = (shading + figures).properties(width=WIDTH, height=360)
    return layers


@draws(CribTable, "histogram")
def histogram(table: CribTable) -> Chart:
    rows = [{"crib": float(throw.crib), "throws": throw.ways} for throw in table.by_suits]
    subtitle = f"They average {points(table.mean)}"
    drawn: Chart = (
        chart_of(rows, f"The mean cribs of all {THROWS:,} throws", subtitle)
        .mark_bar()
        .encode(
            alt.X("crib:Q", title="Mean crib, in points")
            .bin(step=0.25)
            .axis(values=list(range(13)), format="d"),
            alt.Y("sum(throws):Q", title="Throws"),
            tooltip=tips({"sum(throws) ,": "Throws"}),
        )
    )
    return drawn


@draws(SuitGain, "parts")
def parts(suits: SuitGain) -> Chart:
    sources: dict[str, dict[str, Value]] = {
        "Exact": {**suits.parts, "total": suits.gain},
        "Textbook": {**suits.estimate_parts, "total": suits.estimate},
    }
    rows = [
        {"source": source, "part": part, "gain": float(gain)}
        for source, gains in sources.items()
        for part, gain in gains.items()
    ]
    subtitle = "The textbook takes off pairs, which aren't lost, and misses nobs, which is"
    drawn: Chart = (
        chart_of(rows, "What throwing suited adds to the crib", subtitle)
        .mark_bar()
        .encode(
            alt.X("part:N", title=None, sort=list(sources["Exact"])).axis(labelAngle=0),
            alt.XOffset("source:N"),
            alt.Y("gain:Q", title="Points"),
            alt.Color("source:N").legend(orient="top-left", title=None),
            tooltip=tips({"part": "Part", "source": "Source", "gain +.4f": "Points"}),
        )
    )
    return drawn


@draws(Stats, "scores")
def scores(stats: Stats) -> Chart:
    rows = [
        {"counted": counted, "score": score, "chance": count / stats.combinations}
        for counted, counts in (("Hand", stats.hand), ("Crib", stats.crib))
        for score, count in counts.items()
    ]
    drawn: Chart = (
        chart_of(rows, f"The scores of all {stats.combinations:,} hands and cuts")
        .mark_bar()
        .encode(
            alt.X("score:O", title="Points").axis(labelAngle=0, labelFontSize=10),
            alt.XOffset("counted:N", sort=["Hand", "Crib"]),
            alt.Y("chance:Q", title="Chance").axis(format="%"),
            alt.Color("counted:N", sort=["Hand", "Crib"]).legend(orient="top-right", title=None),
            tooltip=tips({"counted": "Counted", "score": "Points", "chance .3p": "Chance"}),
        )
    )
    return drawn
