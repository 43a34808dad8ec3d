"""Your error rate over time."""

from datetime import date

import altair as alt

from cardodds.charts.catalogue import draws
from cardodds.charts.theme import Chart, chart_of, tips
from cardodds.coach.progress import KIND_NAMES, History
from cardodds.results import plural

_TICKS = 6


@draws(History, "errors")
def errors(history: History) -> Chart:
    rows = [
        {"start": rate.start, "kind": KIND_NAMES[rate.kind], "rate": rate.rate}
        for rate in history.periods
        if rate.kind in KIND_NAMES
    ]
    starts = [*dict.fromkeys(rate.start for rate in history.periods)]
    days = map(date.fromisoformat, starts[:: len(starts) // _TICKS + 1])
    ticks = [alt.DateTime(year=day.year, month=day.month, date=day.day, utc=True) for day in days]
    subtitle = f"Inaccuracies, mistakes and blunders among {plural(history.decisions, 'decision')}"
    lines: Chart = (
        chart_of(rows, f"Your error rate, by {history.by}", subtitle)
        .mark_line(point=True)
        .encode(
            alt.X("start:T", title=None)
            .scale(type="utc", padding=16)
            .axis(format="%b %Y" if history.by == "month" else "%-d %b", values=ticks, grid=False),
            alt.Y("rate:Q", title=None).axis(format="%", tickCount=5),
            alt.Color("kind:N", title=None)
            .scale(domain=[*KIND_NAMES.values()])
            .legend(orient="bottom"),
            tooltip=tips({"kind": "Kind", "rate .1%": "Errors"}),
        )
    )
    return lines
