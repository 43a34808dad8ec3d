"""Charts of a discard: how the best throws turn out."""

import altair as alt

from cardodds.cards import RANKS_ALONE, spell
from cardodds.charts.catalogue import draws
from cardodds.charts.theme import WIDTH, Chart, chart_of, tips
from cardodds.cribbage.advice.throwing.discarding import Discard
from cardodds.cribbage.advice.throwing.options import Option
from cardodds.results import points

_SHOWN = 3  # throws


def _name(option: Option) -> str:
    return f"{spell(option.throw)}: net {points(option.net)}"


def _colours(options: list[Option]) -> alt.Color:
    names = [_name(option) for option in options]
    return alt.Color("throw:N", title="Throw", sort=names, legend=alt.Legend(orient="bottom"))


@draws(Discard, "distributions")
def distributions(discard: Discard) -> Chart:
    options = discard.distinct_options[:_SHOWN]
    rows = [
        {"throw": _name(option), "part": part.title(), "points": score, "chance": float(chance)}
        for option in options
        for part, distribution in option.distributions.fields().items()
        for score, chance in distribution.items()
    ]
    title = f"The best throws from {spell(discard.cards)}"
    subtitle = f"Net is the hand {'plus' if discard.sign > 0 else 'less'} the crib, on the same cut"
    bars = (
        alt.Chart({"values": rows}, width=WIDTH // _SHOWN, height=90)
        .transform_calculate(start="datum.points - 0.45", end="datum.points + 0.45")
        .mark_rect()
        .encode(
            alt.X("start:Q", title="Points", axis=alt.Axis(grid=False, format="d")).scale(
                nice=False, padding=4
            ),
            alt.X2("end:Q"),
            alt.Y("chance:Q", title=None, axis=alt.Axis(format="%", tickCount=3)),
            alt.Y2(datum=0),
            _colours(options).legend(None),
            tooltip=tips({"points": "Points", "chance .3p": "Chance"}),
        )
    )
    drawn: Chart = bars.facet(
        row=alt.Row("part:N", title="Chance", sort=["Hand", "Crib", "Net"]),
        column=alt.Column("throw:N", title=None, sort=[_name(option) for option in options]),
        title=alt.Title(title, subtitle=subtitle),
    )
    return drawn


@draws(Discard, "cuts")
def cuts(discard: Discard) -> Chart:
    options = discard.distinct_options[:_SHOWN]
    rows = [
        {"throw": _name(option), "cut": cut.cut.face, "net": float(cut.net)}
        for option in options
        for cut in option.by_cut
    ]
    drawn: Chart = (
        chart_of(rows, "The best throws, by the rank cut")
        .mark_bar()
        .encode(
            alt.X("cut:N", title="Cut", sort=[rank.face for rank in RANKS_ALONE]).axis(
                labelAngle=0
            ),
            alt.XOffset("throw:N", sort=[_name(option) for option in options]),
            alt.Y("net:Q", title="Mean net points"),
            _colours(options),
            tooltip=tips({"throw": "Throw", "cut": "Cut", "net .2f": "Mean net"}),
        )
    )
    return drawn
