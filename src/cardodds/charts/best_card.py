"""Best-card odds over players and hand size."""

from dataclasses import replace
from typing import Any

import altair as alt

from cardodds.best_card import Odds, Sheet
from cardodds.best_card.wording import spoken
from cardodds.cards import Card
from cardodds.charts.catalogue import draws
from cardodds.charts.theme import COLOURS, NEUTRAL, WIDTH, Chart, chart_of, tips
from cardodds.results import percent

_COMPARED = 5  # ace to ten
_LINES = len(COLOURS)
_TIPS = tips({"players": "Players", "hand_size": "Cards each", "best .1%": "Best dealt"})


@draws(Sheet, "card")
@draws(Odds, "card")
def one_card(result: Sheet | Odds) -> Chart:
    sheet = _sheet(result)
    # Nothing beats the top card, so the one below it makes the better picture.
    card = next((cell.card for cell in sheet.cells if cell.shown < 1), sheet.cards[0])
    sheet = replace(sheet, cards=[card])
    cells = chart_of(
        _rows(sheet), f"How often the {spoken(card)} {sheet.feat}", _subtitle(sheet)
    ).encode(
        alt.X("hand_size:O", title="Cards each", axis=alt.Axis(labelAngle=0, labelOverlap=True)),
        alt.Y("players:O", title="Players", axis=alt.Axis(labelOverlap=True)),
        tooltip=_TIPS,
    )
    shade = alt.Color(
        "chance:Q", title=None, scale=alt.Scale(domain=[0, 1]), legend=alt.Legend(format="%")
    )
    squares: Chart = cells.mark_rect().encode(shade)
    if len({cell.hand_size for cell in sheet.cells}) > 13 or len(sheet.players) > 18:
        return squares
    ink = alt.when(alt.datum.chance > 0.62).then(alt.value("white")).otherwise(alt.value("black"))
    return alt.layer(squares, cells.mark_text(fontSize=12).encode(text="figure:N", color=ink))


@draws(Sheet, "compare")
@draws(Odds, "compare")
def side_by_side(result: Sheet | Odds) -> Chart:
    sheet = _sheet(result)
    cards = sheet.cards
    if len(cards) == 1:
        cards = sheet.order.top_cards(_COMPARED)
    players = sorted({cell.players for cell in sheet.cells})
    sheet = replace(sheet, cards=cards[:_COMPARED], players=_some(players, _LINES))
    names = list(map(_name, sheet.cards))
    base = alt.Chart({"values": _rows(sheet)}, width=WIDTH // _COMPARED - 10, height=220)
    lines = base.mark_line(point={"size": 18}).encode(
        alt.X(
            "hand_size:Q",
            title=None,
            scale=alt.Scale(zero=False, nice=False),
            axis=alt.Axis(tickMinStep=1, tickCount=5, format="d", grid=False),
        ),
        alt.Y(
            "chance:Q",
            title="Takes the trick" if sheet.gives_trick else "Best dealt",
            scale=alt.Scale(domain=[0, 1]),
            axis=alt.Axis(format="%"),
        ),
        alt.Color("players:N", title="Players"),
        tooltip=_TIPS,
    )
    evens = base.mark_rule(color=NEUTRAL, strokeDash=[4, 3]).encode(y=alt.datum(0.5))
    title = alt.Title(
        f"{names[0]} to {spoken(sheet.cards[-1])}, side by side", subtitle=_subtitle(sheet)
    )
    return alt.layer(evens, lines).facet(
        column=alt.Column(
            "card:N",
            sort=names,
            title="Cards each",
            header=alt.Header(titleOrient="bottom", titlePadding=4),
        ),
        title=title,
        spacing=12,
    )


def _sheet(result: Sheet | Odds) -> Sheet:
    """An answer's card at the usual tables and its own."""
    if isinstance(result, Sheet):
        return result
    return Sheet(
        result.deal.order,
        [result.card],
        sorted({*range(2, 7), result.players}),
        sorted({*range(1, 7), result.hand_size}),
        result.deal.partner,
    )


def _some(numbers: list[int], most: int) -> list[int]:
    """At most this many, evenly spread, with both ends."""
    return sorted({numbers[step * (len(numbers) - 1) // (most - 1)] for step in range(most)})


def _rows(sheet: Sheet) -> list[dict[str, Any]]:
    return [
        row
        | {"card": _name(cell.card), "chance": float(cell.shown), "figure": percent(cell.shown, 0)}
        for cell, row in zip(sheet.cells, sheet.rows(), strict=True)
    ]


def _name(card: Card) -> str:
    return card.name.capitalize() if card.suit is None else card.face


def _subtitle(sheet: Sheet) -> str:
    return f"{str(sheet.order).capitalize()}; no other card known, and none of yours beats it"
